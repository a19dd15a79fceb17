//! Student's t, for 95% margins.

/// The standard errors in a margin, with one degree of freedom or more. From five on it is a
/// series, good to three digits, which unlike an inverse distribution is quick enough for every game.
pub fn student(freedom: f64) -> f64 {
    const NORMAL: f64 = 1.959_963_985;
    let table = [12.706, 4.303, 3.182, 2.776];
    let series = || NORMAL + 2.3723 / freedom + 2.8225 / freedom.powi(2) + 2.5558 / freedom.powi(3);
    table.get((freedom as usize).max(1) - 1).copied().unwrap_or_else(series)
}
