package dev.samerows.bench.suites;

import dev.samerows.Engine;
import dev.samerows.bench.data.Sales;
import dev.samerows.bench.data.Scratch;
import dev.samerows.rows.RowHasher;
import dev.samerows.rows.RowHashes;
import java.io.IOException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Set;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** The hasher on a caller's own SQLite {@link ResultSet}. An operation is a row. */
@State(Scope.Benchmark)
@OperationsPerInvocation(HasherOnJdbc.ROWS)
public class HasherOnJdbc extends Suite {
  static final int ROWS = 100_000;

  private final RowHasher hasher = RowHasher.create(Checks.KEY);
  private Scratch scratch;
  private Connection connection;

  @Setup
  public void open() throws IOException, SQLException {
    scratch = new Scratch();
    connection = BoxedJdbc.connect(Sales.create(scratch, Engine.SQLITE, ROWS));
    Checks.require(boxed().size() == ROWS, "all rows are read");
    Checks.require(
        Checks.sum(hashRows()) == Checks.expectedSum(ROWS), "the hashes are the table's");
  }

  @TearDown
  public void close() throws IOException, SQLException {
    connection.close();
    scratch.close();
  }

  @Benchmark
  public Set<?> boxed() throws SQLException {
    return BoxedJdbc.rows(connection, Sales.SCAN);
  }

  @Benchmark
  public RowHashes hashRows() throws SQLException {
    try (Statement statement = connection.createStatement();
        ResultSet result = statement.executeQuery(Sales.SCAN)) {
      return hasher.hashRows(result);
    }
  }
}
