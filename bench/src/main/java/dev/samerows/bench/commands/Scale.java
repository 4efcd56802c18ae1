package dev.samerows.bench.commands;

import dev.samerows.Engine;
import dev.samerows.bench.data.Sales;
import dev.samerows.bench.data.Scratch;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.StringJoiner;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "scale",
    description =
        "Time and memory of samerows judge, with ten times the database and ten times the input.",
    footer = "%nExample: bench/run scale --rows 2000000")
final class Scale extends Measurement {
  private static final int FACTOR = 10;
  private static final int CANDIDATES = 32;
  // Each query reads this share of the table, so its work grows with the database.
  private static final int SLICES = 4000;
  private static final double MARGIN = 1.25;

  private record Cost(double seconds, long residentBytes) {}

  @Option(names = "--rows", description = "Rows of the larger database. The default makes 1 GB.")
  int rows = 22_000_000;

  @Option(names = "--golds", description = "Golds of the smaller input, each with 32 candidates.")
  int golds = 432;

  @Override
  void measure() throws IOException, InterruptedException, SQLException {
    requireUsage(Footprint.isAvailable(), "this needs /proc");
    requireUsage(rows >= FACTOR * SLICES && golds > 0, "give at least 40,000 rows and one gold");
    try (Scratch small = new Scratch();
        Scratch large = new Scratch()) {
      Path smallFile = Sales.create(small, Engine.SQLITE, rows / FACTOR).file();
      Path largeFile = Sales.create(large, Engine.SQLITE, rows).file();
      // This untimed run builds what is stale.
      judge(smallFile, rows / FACTOR, 1);
      print("database MB  candidates   seconds  resident MiB");
      Cost base = report(smallFile, rows / FACTOR, golds);
      checkGrowth("database", base, report(largeFile, rows, golds));
      checkGrowth("input", base, report(smallFile, rows / FACTOR, FACTOR * golds));
    }
  }

  private Cost report(Path database, int tableRows, int lines)
      throws IOException, InterruptedException {
    Cost cost = judge(database, tableRows, lines);
    print(
        "%,11d %,11d %9.2f %13d"
            .formatted(
                Files.size(database) / 1_000_000,
                lines * CANDIDATES,
                cost.seconds(),
                cost.residentBytes() / MIB));
    return cost;
  }

  private void checkGrowth(String what, Cost base, Cost grown) {
    double time = grown.seconds() / base.seconds();
    double memory = (double) grown.residentBytes() / base.residentBytes();
    print("  ten times the %s: %.1fx the time, %.1fx the memory".formatted(what, time, memory));
    check(Math.max(time, memory) < FACTOR * MARGIN, "the cost grows faster than the " + what);
  }

  private Cost judge(Path database, int tableRows, int lines)
      throws IOException, InterruptedException {
    Path pairs = database.resolveSibling("pairs.jsonl");
    Path verdicts = database.resolveSibling("verdicts.jsonl");
    writePairs(pairs, tableRows, lines);
    long start = System.nanoTime();
    Process process =
        new ProcessBuilder(
                System.getProperty("samerows.root", ".") + "/samerows",
                "judge",
                pairs.toString(),
                "--databases=" + database.getParent())
            .redirectOutput(verdicts.toFile())
            .redirectError(ProcessBuilder.Redirect.DISCARD)
            .start();
    long peak = 0;
    while (!process.waitFor(20, TimeUnit.MILLISECONDS)) {
      peak = Math.max(peak, Footprint.peakResidentBytes(process));
    }
    Cost cost = new Cost(secondsSince(start), peak);
    try (Stream<String> outcomes = Files.lines(verdicts)) {
      long matches = outcomes.filter(line -> line.contains("\"match\"")).count();
      check(matches == (long) lines * CANDIDATES / 2, matches + " matches, and not every second");
    }
    return cost;
  }

  /** Every second candidate is right. No two have the same program, so that all must run. */
  private static void writePairs(Path file, int tableRows, int lines) throws IOException {
    int slice = tableRows / SLICES;
    try (Writer out = Files.newBufferedWriter(file)) {
      for (int line = 0; line < lines; line++) {
        long from = line * 7919L % SLICES * slice;
        String gold =
            "SELECT count(*), sum(quantity) FROM sale WHERE %d > 0 AND rowid > %d AND rowid <= "
                .formatted(line + 1, from);
        StringJoiner candidates = new StringJoiner("\", \"", "[\"", "\"]");
        for (int i = 0; i < CANDIDATES; i++) {
          candidates.add(gold + (from + slice - i % 2) + " AND quantity > " + (-1 - i));
        }
        out.write(
            "{\"db\": \"sales\", \"gold\": \"%s\", \"candidates\": %s}\n"
                .formatted(gold + (from + slice), candidates));
      }
    }
  }
}
