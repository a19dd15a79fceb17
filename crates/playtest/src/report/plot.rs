//! The page's two kinds of plot. Each game has one colour, by its column.

use maud::{Markup, html};

use crate::figure::Figure;

/// The size of a plot of lines, and its margins at the left and the bottom, in its own units.
const WIDTH: f64 = 560.0;
const HEIGHT: f64 = 220.0;
const LEFT: f64 = 44.0;
const BOTTOM: f64 = 40.0;
/// Room for half a label at the top and on the right.
const EDGE: f64 = 14.0;

pub(super) struct Bar {
    /// Empty if the bar belongs with the one above.
    pub label: String,
    pub column: usize,
    pub figure: Figure,
    pub text: String,
}

pub(super) fn colour(column: usize) -> String {
    format!("game{column}")
}

/// The least and the greatest of some values.
fn extent(values: impl Iterator<Item = f64>) -> (f64, f64) {
    values.fold((f64::MAX, f64::MIN), |(low, high), value| (low.min(value), high.max(value)))
}

/// Bars that grow from `origin`, each with a line across its margin.
pub(super) fn bars(bars: &[Bar], origin: f64) -> Markup {
    let ends = |bar: &Bar| [-1.0, 1.0].map(|sign| bar.figure.value + sign * bar.figure.margin);
    let (low, high) = extent(bars.iter().flat_map(ends).chain([origin]));
    let place = |value: f64| 100.0 * (value - low) / (high - low).max(f64::EPSILON);
    let span = |[a, b]: [f64; 2]| {
        format!("left:{:.1}%;width:{:.1}%", place(a.min(b)), (place(a) - place(b)).abs())
    };
    html! {
        div.bars {
            @for bar in bars {
                div.first[!bar.label.is_empty()] {
                    span { (bar.label) }
                    span.track aria-hidden="true" {
                        i.origin style=(span([origin; 2])) {}
                        i class={ "bar " (colour(bar.column)) } style=(span([origin, bar.figure.value])) {}
                        i.whisker style=(span(ends(bar))) {}
                    }
                    span { (bar.text) }
                }
            }
        }
    }
}

/// An axis, from one round number to another.
struct Axis {
    low: f64,
    high: f64,
    step: f64,
}

impl Axis {
    fn over((low, high): (f64, f64)) -> Axis {
        let rough = ((high - low) / 6.0).max(1.0);
        let power = 10f64.powf(rough.log10().floor());
        let step = [1.0, 2.0, 5.0]
            .map(|it| it * power)
            .into_iter()
            .find(|&it| it >= rough)
            .unwrap_or(10.0 * power);
        let low = (low / step).floor() * step;
        Axis { low, high: ((high / step).ceil() * step).max(low + step), step }
    }

    fn share(&self, value: f64) -> f64 {
        (value - self.low) / (self.high - self.low)
    }

    fn marks(&self) -> impl Iterator<Item = f64> {
        (0..=10)
            .map(|count| self.low + f64::from(count) * self.step)
            .take_while(|&it| it <= self.high)
    }
}

/// A line for each of some columns. The upright axis takes in `least` at the least.
pub(super) fn lines(
    lines: &[(usize, Vec<(f64, f64)>)],
    least: [f64; 2],
    [across, up]: [&str; 2],
) -> Markup {
    let points = || lines.iter().flat_map(|line| &line.1);
    let xs = Axis::over(extent(points().map(|point| point.0)));
    let ys = Axis::over(extent(points().map(|point| point.1).chain(least)));
    let x = |value| format!("{:.1}", LEFT + xs.share(value) * (WIDTH - LEFT - EDGE));
    let y = |value| format!("{:.1}", EDGE + (1.0 - ys.share(value)) * (HEIGHT - BOTTOM - EDGE));
    html! {
        @if points().next().is_some() {
            p.axis { (up) }
            svg.lines viewBox={ "0 0 " (WIDTH) " " (HEIGHT) } role="img" aria-label={ (up) ", against " (across.to_lowercase()) } {
                @for mark in ys.marks() {
                    line x1=(LEFT) x2=(WIDTH - EDGE) y1=(y(mark)) y2=(y(mark)) {}
                    text.up x=(LEFT - 6.0) y=(y(mark)) { (mark + 0.0) }
                }
                @for mark in xs.marks() { text x=(x(mark)) y=(HEIGHT - BOTTOM + 16.0) { (mark) } }
                text x=((WIDTH + LEFT) / 2.0) y=(HEIGHT - 5.0) { (across) }
                @for (column, points) in lines {
                    polyline class=(colour(*column)) points={ @for point in points { (x(point.0)) "," (y(point.1)) " " } } {}
                }
            }
        }
    }
}
