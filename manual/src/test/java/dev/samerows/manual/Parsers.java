package dev.samerows.manual;

import dev.samerows.bench.commands.Bench;
import dev.samerows.cli.Main;
import dev.samerows.cli.internal.terminal.Console;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.reflect.Method;
import java.util.Arrays;
import picocli.CommandLine;

/** The parsers of the three programs, which their entry points keep to themselves. */
final class Parsers {
  private Parsers() {}

  static CommandLine samerows() {
    OutputStream nowhere = OutputStream.nullOutputStream();
    Console console = new Console(InputStream.nullInputStream(), nowhere, nowhere);
    return of(Main.class, console, new String[0]);
  }

  static CommandLine sparkJob() {
    return of(dev.samerows.spark.job.Main.class);
  }

  static CommandLine bench() {
    return of(Bench.class);
  }

  private static CommandLine of(Class<?> main, Object... arguments) {
    try {
      Class<?>[] types = Arrays.stream(arguments).map(Object::getClass).toArray(Class<?>[]::new);
      Method factory = main.getDeclaredMethod("commandLine", types);
      factory.setAccessible(true);
      return (CommandLine) factory.invoke(null, arguments);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(e.toString(), e);
    }
  }
}
