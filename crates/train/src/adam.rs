//! Adam with weight decay, which fits both the network and its policy network.

use aleator_engine::eval::network::WEIGHT_LIMIT;

const MOMENTUM: f32 = 0.9;
const VARIANCE_MEMORY: f32 = 0.999;
const WEIGHT_DECAY: f32 = 0.01;

/// The sizes of one step.
#[derive(Clone, Copy)]
pub(super) struct AdamStep {
    rate: f32,
    unbiased: f32,
}

impl AdamStep {
    /// The step with this number, counted from 1.
    pub fn new(number: i32, rate: f32) -> AdamStep {
        // The means start at zero, and the first steps are small while they settle.
        let rate = rate * (number as f32 / 200.0).min(1.0);
        AdamStep { rate, unbiased: rate * (1.0 - VARIANCE_MEMORY.powi(number)).sqrt() }
    }

    /// Moves `weights`, and clears their `gradients`. The moments are running means of the
    /// gradients and of their squares.
    #[inline(always)]
    pub fn apply(self, weights: &mut [f32], gradients: &mut [f32], moments: [&mut [f32]; 2]) {
        let [means, variances] = moments;
        for ((weight, gradient), (mean, variance)) in
            weights.iter_mut().zip(gradients).zip(means.iter_mut().zip(variances))
        {
            // The tiny terms keep unused weights' means from becoming slow subnormal numbers.
            let slope = std::mem::take(gradient);
            *mean = MOMENTUM * *mean + (1.0 - MOMENTUM) * slope + 1e-20;
            *variance =
                VARIANCE_MEMORY * *variance + (1.0 - VARIANCE_MEMORY) * slope * slope + 1e-20;
            let change = self.unbiased * *mean / (variance.sqrt() + 1e-6);
            *weight = (*weight * (1.0 - self.rate * WEIGHT_DECAY) - change)
                .clamp(-WEIGHT_LIMIT, WEIGHT_LIMIT);
        }
    }
}
