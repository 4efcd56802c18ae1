package dev.samerows.cli.internal.terminal;

import java.util.function.Supplier;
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

  /** Passes flags to the library, whose refusal of a value is then the user's to put right. */
  public static <T> T ifRefused(Supplier<T> settings) {
    try {
      return settings.get();
    } catch (IllegalArgumentException e) {
      throw new CommandException(e.getMessage(), e);
    }
  }
}
