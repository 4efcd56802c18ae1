package dev.samerows.bench.commands;

import dev.samerows.Environment;
import dev.samerows.Group;
import dev.samerows.Limits;
import dev.samerows.bench.data.Scratch;
import dev.samerows.evaluation.input.Pair;
import dev.samerows.evaluation.input.PairReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** A file of pairs with its databases, to judge in this JVM or to hand to another process. */
final class Workload {
  /** The start of a shell command that runs this checkout's launcher. */
  static final String LAUNCHER = "\"$SAMEROWS_ROOT/samerows\"";

  @Parameters(paramLabel = "PAIRS", description = "The golds and candidates.")
  Path pairs;

  @Option(
      names = "--databases",
      required = true,
      paramLabel = "DIR",
      description = "Their databases.")
  Path databases;

  @Option(names = "--timeout", paramLabel = "SECONDS", description = "The limit for a query.")
  double timeout = 30;

  Limits limits() {
    return Measurement.withTimeout(timeout);
  }

  List<Group> groups() {
    Map<String, Environment> known = new HashMap<>();
    List<Group> groups = new ArrayList<>();
    try (PairReader reader = PairReader.open(pairs)) {
      for (Pair pair = reader.next(); pair != null; pair = reader.next()) {
        Environment environment =
            known.computeIfAbsent(pair.database(), name -> Environment.find(databases, name));
        groups.add(Group.ofAny(environment, pair.golds(), pair.candidates()));
      }
    }
    return groups;
  }

  /** Times a shell command that takes what {@code judge} does, on a folder of databases. */
  double secondsJudging(String command, Path folder, Scratch scratch, String... more)
      throws IOException, InterruptedException {
    List<String> flags = new ArrayList<>(List.of(more));
    flags.addAll(List.of("--timeout", String.valueOf(timeout)));
    return seconds(command, folder, scratch, flags.toArray(String[]::new));
  }

  /** Times a shell command on the pairs and a folder. What it prints goes to {@link #output}. */
  double seconds(String command, Path folder, Scratch scratch, String... more)
      throws IOException, InterruptedException {
    List<String> words = new ArrayList<>(List.of("sh", "-c", command + " \"$@\"", "sh"));
    words.addAll(List.of(pairs.toString(), "--databases", folder.toString()));
    words.addAll(List.of(more));
    Path errors = scratch.file("errors");
    ProcessBuilder builder =
        new ProcessBuilder(words)
            .redirectOutput(output(scratch).toFile())
            .redirectError(errors.toFile());
    builder.environment().put("SAMEROWS_ROOT", System.getProperty("samerows.root", "."));
    long start = System.nanoTime();
    int status = builder.start().waitFor();
    double seconds = Measurement.secondsSince(start);
    if (status != 0) {
      throw new IllegalArgumentException(
          command + " ended with status " + status + ": " + Files.readString(errors).strip());
    }
    return seconds;
  }

  static Path output(Scratch scratch) {
    return scratch.file("output.jsonl");
  }
}
