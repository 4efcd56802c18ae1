package dev.samerows.cli.internal.terminal;

import java.text.MessageFormat;
import java.util.Locale;
import java.util.ResourceBundle;
import org.jspecify.annotations.Nullable;

/**
 * Sends {@link System.Logger} to standard error, one line a message, without starting {@code
 * java.util.logging}. The JDK loads it as a service. Thread-safe.
 */
public final class StderrLoggers extends System.LoggerFinder {
  // The JDK has one finder for the process, so the setting is the process's too.
  private static volatile boolean verbose;

  public static void setVerbose(boolean on) {
    verbose = on;
  }

  @Override
  public System.Logger getLogger(String name, Module module) {
    return new StderrLogger(name);
  }

  private record StderrLogger(String name) implements System.Logger {
    @Override
    public String getName() {
      return name;
    }

    @Override
    public boolean isLoggable(Level level) {
      Level least = verbose && name.startsWith("dev.samerows") ? Level.DEBUG : Level.WARNING;
      return level.getSeverity() >= least.getSeverity();
    }

    @Override
    public void log(
        Level level, @Nullable ResourceBundle bundle, String message, @Nullable Throwable cause) {
      if (!isLoggable(level)) {
        return;
      }
      String label = level.getName().toLowerCase(Locale.ROOT);
      System.err.println(
          "samerows: " + label + ": " + message + (cause == null ? "" : ": " + cause));
      if (cause != null && verbose) {
        cause.printStackTrace(System.err);
      }
    }

    @Override
    public void log(
        Level level, @Nullable ResourceBundle bundle, String format, Object @Nullable ... values) {
      if (isLoggable(level)) {
        String message =
            values == null || values.length == 0 ? format : MessageFormat.format(format, values);
        log(level, bundle, message, (Throwable) null);
      }
    }
  }
}
