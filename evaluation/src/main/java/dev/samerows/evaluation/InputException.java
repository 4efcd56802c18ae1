package dev.samerows.evaluation;

import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * An input cannot be used. The message reads {@code file:line: problem}, or {@code file: problem}
 * where no one line is at fault. Its own fields are immutable, so it is as thread-safe as any
 * exception.
 */
public final class InputException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final String source;
  private final long line;
  private final String problem;

  /** Reports a problem with a whole input. */
  public InputException(String source, String problem) {
    this(source, 0, problem, null);
  }

  /** Reports a problem on a line, counted from 1. */
  public InputException(String source, long line, String problem) {
    this(source, line, problem, null);
  }

  /** Reports a problem on a line, or with the whole input if that is 0, and what lies behind it. */
  public InputException(String source, long line, String problem, @Nullable Throwable cause) {
    super(source + (line > 0 ? ":" + line : "") + ": " + problem, cause);
    this.source = source;
    this.line = line;
    this.problem = problem;
  }

  /** Returns the name of the input: usually the path of a file. */
  public String source() {
    return source;
  }

  /** Returns the line at fault, counted from 1, if there is one. */
  public OptionalLong line() {
    return line > 0 ? OptionalLong.of(line) : OptionalLong.empty();
  }

  /** Returns what is wrong, without the place. */
  public String problem() {
    return problem;
  }
}
