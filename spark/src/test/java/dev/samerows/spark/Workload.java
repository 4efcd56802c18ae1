package dev.samerows.spark;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Pairs on the sample databases, and what the {@code samerows} command says about them. */
public final class Workload {
  public static final Path EXAMPLES = Path.of("../fixtures/examples").toAbsolutePath().normalize();
  public static final Path PAIRS = EXAMPLES.resolve("pairs.jsonl");
  public static final Path DATABASES = EXAMPLES.resolve("databases");

  private Workload() {}

  /** Returns a line whose candidates get several outcomes. Each counts to {@code work} first. */
  public static String line(String idField, int number, int work) {
    boolean plants = number % 3 != 0;
    String table = plants ? "plant" : "stop";
    String count =
        "(WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < %d) SELECT count(*) FROM n) > 0"
            .formatted(work + number);
    String gold =
        "SELECT name FROM %s WHERE id > %d"
            .formatted(number % 17 == 5 ? "absent" : table, number % 4);
    return "{%s\"db\":\"%s\",\"gold\":\"%s\",\"candidates\":[\"%s AND %s\",\"SELECT name FROM %s WHERE id > %d\",\"SELECT größe FROM %s\",null,\"DELETE FROM %s\"]}\n"
        .formatted(
            idField,
            plants ? "nursery" : "trams",
            gold,
            gold,
            count,
            table,
            number % 5,
            table,
            table);
  }

  /** Runs the command, and returns the lines that it prints. */
  public static List<String> command(Object... arguments) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    int status =
        dev.samerows.cli.Main.run(
            InputStream.nullInputStream(),
            out,
            err,
            Stream.of(arguments).map(String::valueOf).toArray(String[]::new));
    assertThat(status).as(err.toString(StandardCharsets.UTF_8)).isZero();
    return out.toString(StandardCharsets.UTF_8).lines().toList();
  }

  /** Returns the lines of a folder that Spark wrote, as {@code cat part-*} would. */
  public static List<String> written(Path folder) throws IOException {
    List<String> lines = new ArrayList<>();
    try (Stream<Path> files = Files.list(folder)) {
      for (Path file : files.sorted().toList()) {
        if (file.getFileName().toString().startsWith("part-")) {
          lines.addAll(Files.readAllLines(file));
        }
      }
    }
    return lines;
  }
}
