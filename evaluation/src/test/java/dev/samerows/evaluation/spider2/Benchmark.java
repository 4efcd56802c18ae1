package dev.samerows.evaluation.spider2;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.OpenOption;
import java.nio.file.Path;

/** A small benchmark on disk, laid out like the official repository. */
record Benchmark(Path root) {
  Path gold() {
    return root.resolve("evaluation_suite/gold");
  }

  Path submission() {
    return root.resolve("evaluation_suite/mine");
  }

  /** Adds an instance on the database {@code shop}, with lettered gold files. */
  Benchmark instance(String id, String conditionCols, String... variants) {
    write(
        gold().resolve("spider2lite_eval.jsonl"),
        "{\"instance_id\": \"%s\", \"condition_cols\": %s, \"ignore_order\": true}\n"
            .formatted(id, conditionCols),
        CREATE,
        APPEND);
    write(
        root.resolve("spider2-lite.jsonl"),
        "{\"instance_id\": \"%s\", \"db\": \"shop\"}\n".formatted(id),
        CREATE,
        APPEND);
    goldFile(".keep", "");
    for (int i = 0; i < variants.length; i++) {
      goldFile(id + "_" + (char) ('a' + i) + ".csv", variants[i]);
    }
    return this;
  }

  Benchmark goldFile(String name, String text) {
    write(gold().resolve("exec_result").resolve(name), text);
    return this;
  }

  Benchmark submit(String name, String text) {
    write(submission().resolve(name), text);
    return this;
  }

  Spider2Evaluator.Builder evaluator() {
    return Spider2Evaluator.builder(gold());
  }

  static void write(Path file, String text, OpenOption... options) {
    try {
      Files.createDirectories(file.getParent());
      Files.writeString(file, text, options);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
