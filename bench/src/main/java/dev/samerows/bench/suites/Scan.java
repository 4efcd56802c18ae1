package dev.samerows.bench.suites;

import dev.samerows.Engine;
import dev.samerows.EnginePath;
import dev.samerows.Instance;
import dev.samerows.QueryException;
import dev.samerows.bench.data.Sales;
import dev.samerows.bench.data.Scratch;
import dev.samerows.comparators.ResultComparators;
import dev.samerows.judge.Judge;
import dev.samerows.rows.Query;
import dev.samerows.rows.RowCursor;
import dev.samerows.rows.RowHashes;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Set;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** Each engine path reads and hashes 500,000 rows of five columns. An operation is a row. */
@OperationsPerInvocation(Scan.ROWS)
public class Scan extends Suite {
  static final int ROWS = 500_000;

  /** The database. */
  @State(Scope.Benchmark)
  public static class Table {
    @Param({"SQLITE", "DUCKDB"})
    Engine engine;

    private Scratch scratch;
    private Instance instance;

    @Setup
    public void create() throws IOException, SQLException {
      scratch = new Scratch();
      instance = Sales.create(scratch, engine, ROWS);
    }

    @TearDown
    public void delete() throws IOException {
      scratch.close();
    }
  }

  /** A plain connection. */
  @State(Scope.Benchmark)
  public static class Plain {
    private Connection connection;

    @Setup
    public void open(Table table) throws SQLException {
      connection = BoxedJdbc.connect(table.instance);
      Checks.require(BoxedJdbc.rows(connection, Sales.SCAN).size() == ROWS, "all rows are read");
    }

    @TearDown
    public void close() throws SQLException {
      connection.close();
    }
  }

  /** A judge that is pinned to one path. */
  @State(Scope.Benchmark)
  public abstract static class Pinned {
    private Judge judge;
    private Instance instance;

    abstract EnginePath path();

    @Setup
    public void open(Table table) throws QueryException {
      instance = table.instance;
      judge =
          Judge.builder(ResultComparators.set())
              .threads(1)
              .enginePath(path())
              .hashKey(Checks.KEY)
              .build();
      long expected = Checks.expectedSum(ROWS);
      Checks.require(stream() == expected, "the streamed hashes are the table's");
      Checks.require(Checks.sum(keep()) == expected, "the kept hashes are the table's");
    }

    @TearDown
    public void close() {
      judge.close();
    }

    long stream() throws QueryException {
      return judge.read(instance, Sales.SCAN, Pinned::sumOfHashes);
    }

    RowHashes keep() throws QueryException {
      return judge.read(instance, Sales.SCAN, Query::hashes);
    }

    private static long sumOfHashes(Query query) throws QueryException {
      long sum = 0;
      try (RowCursor rows = query.open()) {
        while (rows.next()) {
          sum += rows.hashHigh() ^ rows.hashLow();
        }
      }
      return sum;
    }
  }

  /** A judge on the drivers' raw calls. */
  public static class OnJdbc extends Pinned {
    @Override
    EnginePath path() {
      return EnginePath.JDBC;
    }
  }

  /** A judge on foreign calls. */
  public static class OnNative extends Pinned {
    @Override
    EnginePath path() {
      return EnginePath.NATIVE;
    }
  }

  @Benchmark
  public Set<?> boxed(Plain plain) throws SQLException {
    return BoxedJdbc.rows(plain.connection, Sales.SCAN);
  }

  @Benchmark
  public long jdbcPath(OnJdbc judge) throws QueryException {
    return judge.stream();
  }

  @Benchmark
  public RowHashes jdbcPathKeepingHashes(OnJdbc judge) throws QueryException {
    return judge.keep();
  }

  @Benchmark
  public long nativePath(OnNative judge) throws QueryException {
    return judge.stream();
  }

  @Benchmark
  public RowHashes nativePathKeepingHashes(OnNative judge) throws QueryException {
    return judge.keep();
  }
}
