package dev.samerows.cli.internal.terminal;

import org.jspecify.annotations.Nullable;

/** The user can put this right: the command prints the message alone, and exits with 2. */
public final class CommandException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public CommandException(String message) {
    super(message);
  }

  public CommandException(@Nullable String message, Throwable cause) {
    super(message, cause);
  }
}
