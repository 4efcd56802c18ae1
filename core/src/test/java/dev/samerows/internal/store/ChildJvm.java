package dev.samerows.internal.store;

import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Runs a test's main class in another process, with its two output streams joined. */
record ChildJvm(Process process) implements AutoCloseable {
  static ChildJvm start(Class<?> main, Object... arguments) throws IOException {
    return start(ChronicleSetup.flags(), entry -> true, main, arguments);
  }

  static ChildJvm start(
      List<String> flags, Predicate<String> onClassPath, Class<?> main, Object... arguments)
      throws IOException {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(List.of("-XX:TieredStopAtLevel=1", "--enable-native-access=ALL-UNNAMED"));
    if (Runtime.version().feature() >= 24) {
      command.add("--sun-misc-unsafe-memory-access=allow");
    }
    command.addAll(flags);
    command.add("-cp");
    command.add(
        Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
            .filter(onClassPath)
            .collect(Collectors.joining(File.pathSeparator)));
    command.add(main.getName());
    Stream.of(arguments).map(String::valueOf).forEach(command::add);
    return new ChildJvm(new ProcessBuilder(command).redirectErrorStream(true).start());
  }

  String readLine() throws IOException {
    return process.inputReader(StandardCharsets.UTF_8).readLine();
  }

  List<String> remainingLines() {
    return process.inputReader(StandardCharsets.UTF_8).lines().toList();
  }

  void kill() {
    process.destroyForcibly().onExit().join();
  }

  @Override
  public void close() {
    kill();
  }
}
