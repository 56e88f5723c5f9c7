//! The list of the rival solvers, each with its mistake if it has one.

/// A solver that reads standard input. The solvers of one problem stand together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, clap::ValueEnum)]
pub enum Rival {
    /// Right, and plain
    EscapeBaseline,
    /// Right, but by iterative deepening with no lower bound, and so far too slow
    EscapePlainDeepening,
    /// Right, but breaks ties in the order W, S, N, E
    EscapeOtherTies,
    /// Takes blocked cells of the ring for ways out
    EscapeBlockedExit,
    /// Prints no separator for an empty list
    EscapeLostSeparator,
    /// Answers only the first board
    EscapeFirstCase,
    /// Keeps the start cells of earlier boards
    EscapeStaleStarts,
    /// Gives up past 24 commands
    EscapeDepthCap,
    /// Has room for only 28 start cells
    EscapeSmallArray,
    /// Right, but breaks ties in the order S, E, N, W
    PushwallOtherTies,
    /// Lets a wall vanish when pushed, so it never closes a gap or doubles up
    PushwallVanishingWall,
    /// Has room for only eight steps, and crashes
    PushwallShortBuffer,
    /// Answers only the first maze
    PushwallFirstCase,
    /// Keeps the last maze's length as its bound
    PushwallStaleBound,
    /// Gives up past 22 steps
    PushwallDepthCap,
    /// Right, and plain
    OverfenceBaseline,
    /// Searches from the first gap only
    OverfenceFirstGap,
    /// Counts in a signed byte
    OverfenceSmallCounter,
    /// Takes 3700 for infinity
    OverfenceSmallInfinity,
    /// Has room for 200 rows of text, which is one too few
    OverfenceSmallArray,
    /// Right, on plain arrays
    KeysBaseline,
    /// Right, on plain arrays, but prints only the number of moves
    BoxesBaseline,
    /// Right, on plain arrays
    TollsBaseline,
}
