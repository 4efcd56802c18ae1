package dev.samerows.cli;

import dev.samerows.judge.Judge;

/** A command's judge. Ctrl-C and SIGTERM close it too, so that it leaves no temporary file. */
final class OpenJudge implements AutoCloseable {
  private final Judge judge;
  private final Thread onSignal;

  OpenJudge(Judge.Builder builder) {
    judge = build(builder);
    onSignal = new Thread(judge::close, "samerows-shutdown");
    Runtime.getRuntime().addShutdownHook(onSignal);
  }

  static Judge build(Judge.Builder builder) {
    try {
      return builder.build();
    } catch (IllegalStateException e) {
      throw new CommandException(e.getMessage(), e);
    }
  }

  Judge judge() {
    return judge;
  }

  /** Returns whether a signal is ending the process, which explains whatever fails next. */
  static boolean processIsEnding() {
    try {
      // The JDK tells this only by refusing to change its hooks.
      Runtime.getRuntime().removeShutdownHook(Thread.currentThread());
      return false;
    } catch (IllegalStateException e) {
      return true;
    }
  }

  @Override
  public void close() {
    judge.close();
    if (!processIsEnding()) {
      Runtime.getRuntime().removeShutdownHook(onSignal);
    }
  }
}
