package dev.samerows.bench.commands;

import dev.samerows.Engine;
import dev.samerows.Environment;
import dev.samerows.Group;
import dev.samerows.bench.data.Hostile;
import dev.samerows.bench.data.Scratch;
import dev.samerows.bench.data.Shop;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;

/** The groups of a soak. Each is made from its number, so that none has to be kept. */
final class SoakWorkload {
  static final int GROUP_SIZE = 16;

  private static final int HOSTILE_ONE_IN = 100;
  // A query costs DuckDB many times what it costs SQLite, and an endless one costs it the timeout.
  private static final int DUCKDB_ONE_IN = 50;
  private static final int SQLITE_ENDLESS_ONE_IN = 8;
  private static final int DUCKDB_ENDLESS_ONE_IN = 25;

  enum Kind {
    RIGHT,
    WRONG,
    HOSTILE
  }

  record Labelled(Group group, List<Kind> kinds) {}

  private record Target(Environment environment, List<String> hostile, int endlessOneIn) {}

  private final Target sqlite;
  private final Target duckDb;
  private final long seed;

  SoakWorkload(Scratch scratch, long seed) throws SQLException {
    this.sqlite = target(scratch, Engine.SQLITE, SQLITE_ENDLESS_ONE_IN);
    this.duckDb = target(scratch, Engine.DUCKDB, DUCKDB_ENDLESS_ONE_IN);
    this.seed = seed;
  }

  Labelled group(int number) {
    SplittableRandom random = new SplittableRandom((seed << Integer.SIZE) + number);
    Target target = number % DUCKDB_ONE_IN == 0 ? duckDb : sqlite;
    Shop.Question question = Shop.question(random);
    List<String> candidates = new ArrayList<>();
    List<Kind> kinds = new ArrayList<>();
    for (int position = 0; position < GROUP_SIZE; position++) {
      Kind kind = random.nextBoolean() ? Kind.RIGHT : Kind.WRONG;
      List<String> pool = kind == Kind.RIGHT ? question.right() : question.wrong();
      if (random.nextInt(HOSTILE_ONE_IN) == 0) {
        kind = Kind.HOSTILE;
        pool =
            random.nextInt(target.endlessOneIn()) == 0
                ? List.of(Hostile.ENDLESS)
                : target.hostile();
      }
      candidates.add(pool.get(random.nextInt(pool.size())));
      kinds.add(kind);
    }
    return new Labelled(Group.of(target.environment(), question.gold(), candidates), kinds);
  }

  private static Target target(Scratch scratch, Engine engine, int endlessOneIn)
      throws SQLException {
    return new Target(
        Environment.of(Shop.create(scratch, engine)), Hostile.quick(engine), endlessOneIn);
  }
}
