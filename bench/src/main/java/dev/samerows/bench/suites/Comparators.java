package dev.samerows.bench.suites;

import dev.samerows.Engine;
import dev.samerows.Environment;
import dev.samerows.Instance;
import dev.samerows.Verdict;
import dev.samerows.bench.data.Sales;
import dev.samerows.bench.data.Scratch;
import dev.samerows.comparators.ResultComparators;
import dev.samerows.judge.Judge;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/**
 * Each comparator runs a gold and an equal candidate on SQLite, with nothing cached. An operation
 * is a row of the result.
 */
@State(Scope.Benchmark)
@OperationsPerInvocation(Comparators.ROWS)
public class Comparators extends Suite {
  static final int ROWS = 100_000;

  private static final String RIGHT = Sales.SCAN + " WHERE quantity >= 0";
  private static final String WRONG = Sales.SCAN + " WHERE id <> " + ROWS / 2;

  private Scratch scratch;
  private Environment sales;
  private Connection connection;

  /** A judge that avoids no work. */
  @State(Scope.Benchmark)
  public static class Uncached {
    /** The runner replaces this with every comparator that has a name. */
    @Param("set")
    String comparator;

    private Judge judge;

    @Setup
    public void open(Comparators suite) {
      judge =
          Judge.builder(ResultComparators.named(comparator)).threads(1).avoidWork(false).build();
      Checks.require(suite.judge(this).accepted(), "equal rows are accepted");
      Checks.require(
          !judge.compare(suite.sales, Sales.SCAN, WRONG).accepted(), "a missing row is seen");
    }

    @TearDown
    public void close() {
      judge.close();
    }
  }

  @Setup
  public void open() throws IOException, SQLException {
    scratch = new Scratch();
    Instance instance = Sales.create(scratch, Engine.SQLITE, ROWS);
    sales = Environment.of(instance);
    connection = BoxedJdbc.connect(instance);
    Checks.require(boxed(), "the baseline accepts equal rows");
  }

  @TearDown
  public void close() throws IOException, SQLException {
    connection.close();
    scratch.close();
  }

  @Benchmark
  public boolean boxed() throws SQLException {
    return BoxedJdbc.rows(connection, Sales.SCAN).equals(BoxedJdbc.rows(connection, RIGHT));
  }

  @Benchmark
  public Verdict judge(Uncached uncached) {
    return uncached.judge.compare(sales, Sales.SCAN, RIGHT);
  }
}
