package dev.samerows.cli;

import org.jspecify.annotations.Nullable;

/** The user can put this right: the command prints the message alone, and exits with 2. */
final class CommandException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  CommandException(String message) {
    super(message);
  }

  CommandException(@Nullable String message, Throwable cause) {
    super(message, cause);
  }
}
