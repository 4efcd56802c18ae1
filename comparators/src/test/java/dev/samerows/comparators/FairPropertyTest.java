package dev.samerows.comparators;

import static org.assertj.core.api.Assertions.assertThat;

import dev.samerows.Environment;
import dev.samerows.Outcome;
import dev.samerows.compare.ResultComparator;
import dev.samerows.judge.Judge;
import dev.samerows.rows.Query;
import dev.samerows.rows.Value;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Random golds and candidates near them, under every combination of options. */
class FairPropertyTest {
  private static final int SCALE = Integer.getInteger("samerows.scale", 1);
  // Each step is within the tolerance, and two steps are not.
  private static final List<String> CHAIN =
      List.of("1e0", "1.0000000007e0", "1.0000000014e0", "1.0000000021e0", "1.0000000028e0");
  private static final List<List<String>> DUCKDB_ALPHABETS =
      List.of(CHAIN, List.of("1e0", "2e0", "NULL"), List.of("1e0", "1.0000000001e0", "2e0"));
  private static final List<List<String>> SQLITE_ALPHABETS =
      List.of(
          CHAIN,
          CHAIN.subList(0, 3),
          List.of("0", "1"),
          List.of("1", "1.0", "'1'", "x'31'", "NULL", "0.9999999999"),
          List.of("-2000000000", "-2000000001", "-2000000003", "-2000000000.0", "-2000000002.5"),
          List.of("0", "-0.0", "1e-300", "9e999", "1.7e308"),
          List.of("9007199254740992", "9007199254740993", "9007199254740992.0"));

  @TempDir Path folder;

  private record Case(
      String gold,
      String candidate,
      List<List<Value>> all,
      List<Object> keys,
      int from,
      int to,
      List<List<Value>> candidateRows) {}

  @Test
  void agreesWithBruteForceOnSqlite() throws Exception {
    Path file = Files.createFile(folder.resolve("empty.sqlite"));
    check(Environment.open(file), SQLITE_ALPHABETS, 120 * SCALE, 1);
  }

  @Test
  void agreesWithBruteForceOnDuckDb() throws Exception {
    Path file = folder.resolve("empty.duckdb");
    DriverManager.getConnection("jdbc:duckdb:" + file).close();
    check(Environment.open(file), DUCKDB_ALPHABETS, 25 * SCALE, 11);
  }

  private static void check(
      Environment database, List<List<String>> alphabets, int count, int stride) throws Exception {
    Random random = new Random(20_26);
    List<Case> cases = new ArrayList<>();
    try (Judge judge = Judge.builder(ResultComparators.set()).threads(1).build()) {
      while (cases.size() < count) {
        cases.add(newCase(judge, database, pick(alphabets, random), random));
      }
    }
    int matches = 0;
    int total = 0;
    for (int options = 47; options >= 0; options -= stride) {
      FairReference reference =
          new FairReference(
              List.of("ordered", "set", "bag").get(options / 16),
              (options & 1) == 0 ? 0 : 1e-9,
              (options & 2) != 0,
              (options & 4) != 0,
              (options & 8) != 0);
      try (Judge judge = Judge.builder(comparator(reference)).threads(1).build()) {
        for (Case c : cases) {
          boolean right = reference.accepts(c.all, c.keys, c.from, c.to, c.candidateRows);
          assertThat(judge.compare(database, c.gold, c.candidate).outcome())
              .as("%s%n%s%n%s", reference, c.gold, c.candidate)
              .isEqualTo(right ? Outcome.MATCH : Outcome.MISMATCH);
          matches += right ? 1 : 0;
          total++;
        }
      }
    }
    assertThat(matches).as("both outcomes are common").isBetween(total / 5, total * 4 / 5);
  }

  private static ResultComparator comparator(FairReference reference) {
    ComparatorBuilder builder =
        ResultComparators.builder(ResultComparators.named(reference.base()))
            .tolerance(reference.tolerance())
            .anyColumnOrder(reference.anyColumns())
            .tiesAtLimit(reference.ties());
    return (reference.rowOrder() ? builder.rowOrder(true) : builder).build();
  }

  private static Case newCase(
      Judge judge, Environment database, List<String> alphabet, Random random) throws Exception {
    int width = 1 + random.nextInt(3);
    int size = 1 + random.nextInt(5);
    boolean sorted = random.nextInt(4) > 0;
    List<List<String>> table = new ArrayList<>();
    List<Object> keys = new ArrayList<>();
    List<List<String>> keyed = new ArrayList<>();
    for (int row = 0, key = 0; row < size; row++) {
      key += sorted && random.nextInt(3) == 0 ? 1 : 0;
      table.add(IntStream.range(0, width).mapToObj(i -> pick(alphabet, random)).toList());
      keys.add(key);
      keyed.add(new ArrayList<>(table.get(row)));
      keyed.get(row).add(String.valueOf(key));
    }
    int from = random.nextInt(3) == 0 ? random.nextInt(size) : 0;
    int limit = random.nextInt(3) == 0 ? 9 : 1 + random.nextInt(size);
    int to = Math.min(size, from + limit);
    String columns =
        IntStream.range(0, width).mapToObj(i -> "c" + i).collect(Collectors.joining(", "));
    String whole =
        "WITH t(%s, k) AS (%s) SELECT %s FROM t%s"
            .formatted(columns, values(keyed), columns, sorted ? " ORDER BY k" : "");
    String gold = whole + (limit == 9 && from == 0 ? "" : " LIMIT " + limit + " OFFSET " + from);
    String candidate = values(nearAnswer(table, keys, from, to, alphabet, random));

    // The engine may order ties otherwise under a LIMIT, so put the gold's own rows in their place.
    List<List<Value>> all = new ArrayList<>(rows(judge, database, values(table)));
    List<List<Value>> returned = rows(judge, database, gold);
    for (int at = from; at < to; at++) {
      int found = 0;
      while ((found >= from && found < at)
          || !keys.get(found).equals(keys.get(at))
          || !all.get(found).toString().equals(returned.get(at - from).toString())) {
        found++;
      }
      Collections.swap(all, at, found);
    }
    return new Case(gold, candidate, all, keys, from, to, rows(judge, database, candidate));
  }

  private static List<List<String>> nearAnswer(
      List<List<String>> table,
      List<Object> keys,
      int from,
      int to,
      List<String> alphabet,
      Random random) {
    List<List<String>> rows = new ArrayList<>();
    table.forEach(row -> rows.add(new ArrayList<>(row)));
    if (random.nextBoolean()) {
      for (Object key : keys) {
        Collections.shuffle(rows.subList(keys.indexOf(key), keys.lastIndexOf(key) + 1), random);
      }
    }
    List<List<String>> answer = new ArrayList<>(rows.subList(from, to));
    int width = table.get(0).size();
    for (int change = random.nextInt(4); change > 0; change--) {
      switch (random.nextInt(8)) {
        case 0 -> Collections.shuffle(answer, random);
        case 1 -> answer.add(random.nextInt(answer.size()), new ArrayList<>(pick(rows, random)));
        case 2 -> answer.set(random.nextInt(answer.size()), new ArrayList<>(pick(rows, random)));
        case 3 -> answer.subList(0, answer.size() > 1 ? 1 : 0).clear();
        case 4 -> answer.forEach(row -> Collections.rotate(row, 1));
        case 5 -> Collections.rotate(pick(answer, random), 1);
        default -> {
          for (List<String> row : answer) {
            int column = random.nextInt(width);
            int next = alphabet.indexOf(row.get(column)) + random.nextInt(3) - 1;
            row.set(column, alphabet.get(Math.max(0, Math.min(alphabet.size() - 1, next))));
          }
        }
      }
    }
    return answer;
  }

  private static List<List<Value>> rows(Judge judge, Environment database, String sql)
      throws Exception {
    return judge.read(database.members().get(0), sql, Query::values).rows();
  }

  private static String values(List<List<String>> rows) {
    return rows.stream()
        .map(row -> "(" + String.join(", ", row) + ")")
        .collect(Collectors.joining(", ", "VALUES ", ""));
  }

  private static <T> T pick(List<T> options, Random random) {
    return options.get(random.nextInt(options.size()));
  }
}
