package dev.samerows.cli.internal.terminal;

import dev.samerows.judge.Judge;

/** A command's judge. Ctrl-C and SIGTERM close it too, so that it leaves no temporary file. */
public final class OpenJudge implements AutoCloseable {
  private final Judge judge;
  private final OnSignal onSignal;

  public OpenJudge(Judge.Builder builder) {
    judge = build(builder);
    onSignal = OnSignal.run(judge::close);
  }

  public static Judge build(Judge.Builder builder) {
    try {
      return builder.build();
    } catch (IllegalStateException e) {
      throw new CommandException(e.getMessage(), e);
    }
  }

  public Judge judge() {
    return judge;
  }

  @Override
  public void close() {
    judge.close();
    onSignal.close();
  }
}
