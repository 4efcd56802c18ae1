package dev.samerows.cli.internal.terminal;

/** What the command returns to the shell. */
public final class ExitStatus {
  /** The job ran, whatever the verdicts. */
  public static final int OK = 0;

  /** A check that was asked for failed. */
  public static final int CHECK_FAILED = 1;

  /** Bad input or usage, or output that cannot be written. */
  public static final int BAD_INPUT = 2;

  /** A fault in samerows itself. The number is EX_SOFTWARE of sysexits.h. */
  public static final int INTERNAL_ERROR = 70;

  /** The run was told to stop. A shell gives this number for Ctrl-C. */
  public static final int INTERRUPTED = 130;

  /** The reader of standard output went away. A shell gives this number for SIGPIPE. */
  public static final int CLOSED_PIPE = 141;

  private ExitStatus() {}
}
