//! Sorting a few values without a branch.

/// Batcher's odd-even merge sort, for up to 16 values. Its comparisons are fixed, so each becomes two
/// conditional moves.
#[inline(always)]
pub fn sort_by_network<const N: usize>(values: &mut [usize; N]) {
    merge_runs::<N, 1>(values);
    merge_runs::<N, 2>(values);
    merge_runs::<N, 4>(values);
    merge_runs::<N, 8>(values);
}

#[inline(always)]
fn merge_runs<const N: usize, const RUN: usize>(values: &mut [usize; N]) {
    compare_across::<N, RUN, 8>(values);
    compare_across::<N, RUN, 4>(values);
    compare_across::<N, RUN, 2>(values);
    compare_across::<N, RUN, 1>(values);
}

#[inline(always)]
fn compare_across<const N: usize, const RUN: usize, const GAP: usize>(values: &mut [usize; N]) {
    if const { GAP <= RUN && RUN < N } {
        for high in GAP..N {
            let low = high - GAP;
            if low / (2 * RUN) == high / (2 * RUN) && (GAP == RUN || low / GAP % 2 == 1) {
                (values[low], values[high]) =
                    (values[low].min(values[high]), values[low].max(values[high]));
            }
        }
    }
}
