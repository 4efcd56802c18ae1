package dev.samerows.manual;

import dev.samerows.Environment;
import dev.samerows.Group;
import dev.samerows.comparators.ResultComparators;
import dev.samerows.judge.Judge;
import java.net.URI;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.Statement;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.SparkSession;

/** A block of Java becomes the body of a subclass, so these fields are its free variables. */
public abstract class JavaExample {
  /** Stands for a user's own client. */
  public interface Warehouse {
    List<List<Object>> fetchAll(String sql);
  }

  protected final String gold = Workspace.GOLD;
  protected final List<String> golds = List.of(gold, gold);
  protected final String candidate = Workspace.LUCKY;
  protected final List<String> candidates = List.of(Workspace.RIGHT, candidate);
  protected final List<String> completions = List.of("<answer>" + candidate + "</answer>");
  protected final Environment shop = Environment.open(Path.of("databases/shop"));
  protected final Stream<Group> groups = Stream.of(Group.of(shop, gold, candidates));
  protected final Warehouse warehouse = sql -> List.of(List.of(1));
  protected final List<String> models = List.of("first", "second");
  protected final String key = "no-secret";
  protected Judge judge;
  protected ResultSet resultSet;
  protected URI endpoint;
  // Never set: a session takes longer to start than all the examples take to run.
  protected SparkSession spark;

  protected abstract void body() throws Exception;

  final void run() throws Exception {
    try (Judge shared = Judge.builder(ResultComparators.set()).build();
        MockModels mock = new MockModels();
        Connection connection = DriverManager.getConnection("jdbc:sqlite::memory:");
        Statement statement = connection.createStatement();
        ResultSet rows = statement.executeQuery("SELECT 7, 'Curlew', NULL")) {
      judge = shared;
      endpoint = mock.endpoint();
      resultSet = rows;
      body();
    }
  }
}
