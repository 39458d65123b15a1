//! How the trips of a run have gone.

use serde::{Deserialize, Serialize};

/// Each doubling of a trip's ticks is cut into two to this power of bins.
const BIN_BITS: u32 = 6;

/// The trips that bots have finished. Its size does not grow with their number.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Statistics {
    trips: u64,
    trip_ticks: u64,
    longest: u64,
    bins: Vec<u64>,
    /// The trips that were set beside a shortest path.
    compared: u64,
    compared_ticks: u64,
    shortest_ticks: u64,
}

impl Statistics {
    /// The number of trips.
    pub fn trips(&self) -> u64 {
        self.trips
    }

    /// The mean ticks from getting a goal to standing on it, if any trip has ended.
    pub fn mean_trip(&self) -> Option<f64> {
        ratio(self.trip_ticks as f64, self.trips)
    }

    /// The ticks of the longest trip.
    pub fn longest_trip(&self) -> u64 {
        self.longest
    }

    /// The ticks within which `share` of the trips ended: the median for 0.5. It is exact below
    /// 128 ticks, and less than 2% short above.
    pub fn trip_quantile(&self, share: f64) -> Option<u64> {
        let wanted = ((share * self.trips as f64).ceil() as u64).max(1).min(self.trips);
        let mut counted = 0;
        let bin = self.bins.iter().position(|&count| {
            counted += count;
            counted >= wanted
        })?;
        let shift = (bin >> BIN_BITS).saturating_sub(1);
        Some(((bin - (shift << BIN_BITS)) as u64) << shift)
    }

    /// The mean ticks by which a trip took longer than a shortest path with nobody in the way.
    ///
    /// Where bots arrive faster than such paths are cheap to find, it is the mean of a sample.
    pub fn mean_delay(&self) -> Option<f64> {
        ratio(self.compared_ticks as f64 - self.shortest_ticks as f64, self.compared)
    }

    /// The ticks of the same trips over those of their shortest paths: 1 in free flow.
    pub fn slowdown(&self) -> Option<f64> {
        ratio(self.compared_ticks as f64, self.shortest_ticks)
    }

    pub(crate) fn record(&mut self, ticks: u64) {
        self.trips += 1;
        self.trip_ticks += ticks;
        self.longest = self.longest.max(ticks);
        let shift = ticks.max(1).ilog2().saturating_sub(BIN_BITS);
        let bin = (shift << BIN_BITS) as usize + (ticks >> shift) as usize;
        if self.bins.len() <= bin {
            self.bins.resize(bin + 1, 0);
        }
        self.bins[bin] += 1;
    }

    pub(crate) fn compare(&mut self, ticks: u64, shortest: u64) {
        self.compared += 1;
        self.compared_ticks += ticks;
        self.shortest_ticks += shortest;
    }
}

fn ratio(sum: f64, count: u64) -> Option<f64> {
    (count > 0).then(|| sum / count as f64)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quantiles_are_exact_for_short_trips_and_close_for_long_ones() {
        let mut statistics = Statistics::default();
        assert_eq!(statistics.trip_quantile(0.5), None);
        (1..=10_000).for_each(|ticks| statistics.record(ticks));
        assert_eq!(statistics.trip_quantile(0.0), Some(1));
        assert_eq!(statistics.trip_quantile(0.0127), Some(127));
        assert!((4920..=5000).contains(&statistics.trip_quantile(0.5).unwrap()));
        assert_eq!((statistics.mean_trip(), statistics.longest_trip()), (Some(5000.5), 10_000));
    }
}
