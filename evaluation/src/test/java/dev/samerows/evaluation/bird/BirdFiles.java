package dev.samerows.evaluation.bird;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import dev.samerows.evaluation.benchmark.BenchmarkResult;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Writes pairs as BIRD's three files, with the difficulties in turn. */
final class BirdFiles {
  private final Path folder;
  private final List<String> golds = new ArrayList<>();
  private final List<String> predictions = new ArrayList<>();
  private final List<String> difficulties = new ArrayList<>();

  BirdFiles(Path folder) {
    this.folder = folder;
  }

  /** Adds a pair. A prediction that is no string goes into the JSON as it prints. */
  BirdFiles add(String database, String gold, Object prediction) {
    int index = golds.size();
    String value =
        prediction instanceof String sql
            ? json(sql + "\t----- bird -----\t" + database)
            : String.valueOf(prediction);
    golds.add(gold + "\t" + database);
    predictions.add("\"" + index + "\": " + value);
    difficulties.add("{\"difficulty\": \"" + BirdTable.DIFFICULTIES.get(index % 3) + "\"}");
    return this;
  }

  BenchmarkResult evaluate(BirdEvaluator.Builder options) throws IOException {
    return options
        .build()
        .evaluate(
            Files.write(folder.resolve("gold.sql"), golds),
            Files.writeString(
                folder.resolve("predictions.json"), "{" + String.join(",\n", predictions) + "}"),
            Files.write(folder.resolve("questions.jsonl"), difficulties));
  }

  private static String json(String text) {
    return '"' + new String(JsonStringEncoder.getInstance().quoteAsString(text)) + '"';
  }
}
