package dev.samerows.bench.commands;

import dev.samerows.DatabaseException;
import dev.samerows.Environment;
import dev.samerows.Instance;
import dev.samerows.evaluation.input.InputRecord;
import dev.samerows.evaluation.input.JsonRecords;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The input of the measurements of suites. */
final class GoldFiles {
  @Parameters(paramLabel = "PAIRS", arity = "1..*", description = "JSON Lines with db and gold.")
  List<Path> files = List.of();

  @Option(
      names = "--databases",
      required = true,
      paramLabel = "DIR",
      description = "A folder of originals. Repeatable.")
  List<Path> databases = new ArrayList<>();

  @Option(names = "--only", paramLabel = "REGEX", description = "The databases to measure.")
  String only = ".*";

  @Option(names = "--seed", description = "The seed of builds and searches.")
  long seed;

  Map<String, List<InputRecord>> byDatabase() {
    return files.stream()
        .flatMap(file -> JsonRecords.readAll(file).stream())
        .filter(record -> record.text("db").matches(only))
        .collect(
            Collectors.groupingBy(record -> record.text("db"), TreeMap::new, Collectors.toList()));
  }

  static List<String> golds(List<InputRecord> records) {
    return records.stream().map(record -> record.text("gold")).distinct().toList();
  }

  Instance original(String name) {
    return databases.stream()
        .flatMap(folder -> find(folder, name).flatMap(Environment::original).stream())
        .findFirst()
        .orElseThrow(
            () -> new IllegalArgumentException("no original of " + name + " in " + databases));
  }

  static Optional<Environment> find(Path folder, String name) {
    try {
      return Optional.of(Environment.find(folder, name));
    } catch (DatabaseException absent) {
      return Optional.empty();
    }
  }
}
