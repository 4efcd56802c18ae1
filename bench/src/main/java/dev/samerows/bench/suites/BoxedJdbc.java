package dev.samerows.bench.suites;

import dev.samerows.Engine;
import dev.samerows.Instance;
import dev.samerows.bench.data.Dialect;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Properties;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The baseline: {@code getObject} for every cell, a list for every row, and a {@link HashSet}. */
final class BoxedJdbc {
  private BoxedJdbc() {}

  /** Connects with the driver's defaults, but one thread a query as in the judge. */
  static Connection connect(Instance instance) throws SQLException {
    Properties settings = new Properties();
    if (instance.engine() == Engine.DUCKDB) {
      settings.setProperty("threads", "1");
    }
    return DriverManager.getConnection(Dialect.url(instance.engine(), instance.file()), settings);
  }

  static Set<List<@Nullable Object>> rows(Connection connection, String sql) throws SQLException {
    Set<List<@Nullable Object>> rows = new HashSet<>();
    try (Statement statement = connection.createStatement();
        ResultSet result = statement.executeQuery(sql)) {
      int width = result.getMetaData().getColumnCount();
      while (result.next()) {
        @Nullable Object[] row = new Object[width];
        for (int column = 0; column < width; column++) {
          row[column] = result.getObject(column + 1);
        }
        rows.add(Arrays.asList(row));
      }
    }
    return rows;
  }
}
