package dev.samerows.internal.store;

import dev.samerows.internal.store.GoldStore.Answer;
import dev.samerows.internal.store.GoldStore.Question;
import dev.samerows.rows.RowHashes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/** Numbered questions whose answers any process can work out. */
final class StoreSamples {
  static Question question(Path database, int number) {
    return new Question(database, "stamp", "engine 1", "SELECT " + number);
  }

  static Answer answer(int number) {
    return answer(number, number % 50);
  }

  static Answer answer(int number, int size) {
    SplittableRandom random = new SplittableRandom(number);
    RowHashes.Builder rows = RowHashes.builder(1 + number % 7);
    for (int row = 0; row < size; row++) {
      rows.add(random.nextLong(), random.nextLong());
    }
    return new Answer(rows.build(number % 2 == 1), 10L * number);
  }

  static List<Object> content(Answer answer) {
    RowHashes rows = answer.rows();
    List<Object> all = new ArrayList<>(List.of(answer.steps(), rows.width(), rows.isInformative()));
    for (int row = 0; row < rows.size(); row++) {
      all.add(rows.high(row));
      all.add(rows.low(row));
    }
    return all;
  }

  static void fill(GoldStore store, Path database, int from, int to) {
    for (int number = from; number < to; number++) {
      store.put(question(database, number), answer(number));
    }
  }

  /** Counts the questions that the store answers, and fails on a wrong answer. */
  static int hits(GoldStore store, Path database, int from, int to) {
    int hits = 0;
    for (int number = from; number < to; number++) {
      Answer found = store.get(question(database, number));
      if (found != null) {
        if (!content(found).equals(content(answer(number)))) {
          throw new AssertionError("wrong answer to question " + number);
        }
        hits++;
      }
    }
    return hits;
  }

  static Path fileEnding(Path folder, String suffix) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      List<Path> found = files.filter(file -> file.toString().endsWith(suffix)).toList();
      if (found.size() != 1) {
        throw new AssertionError("expected one " + suffix + " file: " + found);
      }
      return found.get(0);
    }
  }
}
