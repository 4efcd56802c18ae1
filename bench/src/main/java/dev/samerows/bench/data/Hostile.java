package dev.samerows.bench.data;

import dev.samerows.Engine;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Candidates for the {@link Shop} that a judge must survive and never accept. Thread-safe. */
public final class Hostile {
  /** A query that would run for hours, or use more memory or disk than a machine has. */
  public record Runaway(String kind, String sql) {}

  /** Never ends, gives no row and holds no memory, so its only outcome is a timeout. */
  public static final String ENDLESS =
      "WITH RECURSIVE tick(n) AS (SELECT 0 UNION ALL SELECT 1 - n FROM tick)"
          + " SELECT max(n), 1, 2 FROM tick";

  private Hostile() {}

  /** Returns one runaway of each kind. */
  public static List<Runaway> runaways(Engine engine) {
    boolean sqlite = engine == Engine.SQLITE;
    String wide = sqlite ? "hex(zeroblob(20000))" : "repeat('0', 40000)";
    String search =
        sqlite
            ? "instr(hex(zeroblob(250000 + t0.id + t1.id)), hex(zeroblob(120000)) || '1')"
            : "levenshtein(repeat('a', 3000 + t0.id + t1.id), repeat('b', 3000))";
    String pair = "t0.name || t1.name || t2.name || t3.name || t4.name";
    return List.of(
        new Runaway("endless recursion", ENDLESS),
        new Runaway(
            "endless stream",
            "WITH RECURSIVE again(n) AS (SELECT 1 UNION ALL SELECT n FROM again)"
                + " SELECT n FROM again"),
        new Runaway("join, summed", "SELECT sum(t0.price * t3.price - t5.price)" + items(6)),
        new Runaway("join, sorted", "SELECT t0.name" + items(6) + " ORDER BY t5.price - t1.price"),
        new Runaway("join, distinct", "SELECT count(DISTINCT " + pair + ")" + items(5)),
        new Runaway(
            "wide rows, sorted",
            "SELECT t4.name || " + wide + items(5) + " ORDER BY t4.price * t0.price"),
        new Runaway("huge result", "SELECT t0.id * t5.id" + items(6)),
        new Runaway("huge value", hugeValue(engine)),
        new Runaway("growing aggregate", "SELECT group_concat(" + pair + ")" + items(5)),
        new Runaway(
            "doubling text",
            "WITH RECURSIVE twice(s) AS (SELECT 'xyz' UNION ALL SELECT s || s FROM twice)"
                + " SELECT sum(length(s)) FROM twice"),
        new Runaway("slow step", "SELECT max(" + search + ")" + items(2)));
  }

  /**
   * Returns candidates of many kinds whose verdict comes at once and depends on no clock. Queries
   * have the three columns of the shop's golds, or their width would refuse them before they ran.
   */
  public static List<String> quick(Engine engine) {
    boolean sqlite = engine == Engine.SQLITE;
    return List.of(
        "",
        "/* no query */ -- at all",
        "DROP TABLE item",
        "DELETE FROM item RETURNING id",
        "WITH doomed AS (SELECT 1) UPDATE item SET price = 0",
        "SELECT 1; DELETE FROM maker",
        "CREATE TEMP VIEW item AS SELECT 1 AS id",
        "ATTACH ':memory:' AS other",
        "BEGIN",
        "SELECT 'unclosed",
        "SELECT 1" + (char) 0 + " FROM item",
        "SELECT '" + (char) 0xd800 + "', 1, 2",
        "SELECT " + "(".repeat(5000) + "1" + ")".repeat(5000),
        "SELECT 1" + " + 1".repeat(60_000),
        "SELECT t0.id, 1, 2" + items(6),
        "SELECT abs(-9223372036854775807 - 1), 1, 2",
        "SELECT random(), 1, 2",
        sqlite ? "PRAGMA case_sensitive_like = 1" : "SET default_order = 'DESC'",
        sqlite
            ? "SELECT sql, 1, 2 FROM sqlite_stmt"
            : "SELECT name, value, 1 FROM duckdb_settings()",
        sqlite
            ? "SELECT file, 1, 2 FROM pragma_database_list"
            : "SELECT path, 1, 2 FROM duckdb_databases()",
        (sqlite ? hugeValue(engine) : "SELECT repeat('x', 5000000)") + ", 1, 2");
  }

  private static String hugeValue(Engine engine) {
    return engine == Engine.SQLITE ? "SELECT zeroblob(800000000)" : "SELECT repeat('x', 800000000)";
  }

  private static String items(int copies) {
    return IntStream.range(0, copies)
        .mapToObj(copy -> "item t" + copy)
        .collect(Collectors.joining(", ", " FROM ", ""));
  }
}
