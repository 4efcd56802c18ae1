package dev.samerows.bench.data;

import dev.samerows.Engine;
import dev.samerows.Instance;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A table of distinct rows: two integers, a real, a text, and a text or NULL. Thread-safe. */
public final class Sales {
  /** Reads the whole table. */
  public static final String SCAN = "SELECT id, quantity, price, customer, note FROM sale";

  private static final String LETTERS = "abcdefghijklmnopqrstuvwxyz";

  private Sales() {}

  /** Makes a database with the first rows of the table. */
  public static Instance create(Scratch scratch, Engine engine, int rows) throws SQLException {
    return scratch.database(
        engine,
        "sales",
        List.of(
            "CREATE TABLE sale (id BIGINT, quantity BIGINT, price DOUBLE, customer TEXT, note TEXT)",
            "INSERT INTO sale SELECT n, n * 7919 % 100003, CAST(n * 31 % 100000 AS DOUBLE) / 100,"
                + " 'customer ' || (n * 104729 % 1000003), CASE WHEN n % 10 > 0 THEN substr('"
                + LETTERS
                + "', 1 + n % 13, 1 + n % 11) END FROM "
                + Dialect.numbers(engine, rows)));
  }

  /** Works out a row without an engine, so that what an engine returns can be checked. */
  public static List<@Nullable Object> row(long id) {
    int start = (int) (id % 13);
    return Arrays.asList(
        id,
        id * 7919 % 100003,
        (double) (id * 31 % 100000) / 100,
        "customer " + (id * 104729 % 1000003),
        id % 10 > 0 ? LETTERS.substring(start, start + 1 + (int) (id % 11)) : null);
  }
}
