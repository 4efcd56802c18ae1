package dev.samerows.evaluation.internal.benchmark;

import dev.samerows.DatabaseException;
import dev.samerows.Environment;
import dev.samerows.Instance;
import dev.samerows.Outcome;
import dev.samerows.Verdict;
import dev.samerows.evaluation.benchmark.BenchmarkResult;
import dev.samerows.judge.Judge;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The databases that a run names. One that is missing costs its items, not the run. */
public final class Databases {
  /** The verdict on an item whose database cannot be used. */
  public static final Verdict MISSING =
      Verdict.of(Outcome.GOLD_FAILED, "the database cannot be used");

  private final Map<String, Environment> found = new LinkedHashMap<>();

  private Databases() {}

  /**
   * Looks each name up once.
   *
   * @throws DatabaseException if none can be used, which means that the folder is the wrong one
   */
  public static Databases find(
      Collection<String> names, Function<String, Environment> finder, Warnings warnings) {
    Databases databases = new Databases();
    DatabaseException first = null;
    for (String name : new LinkedHashSet<>(names)) {
      try {
        databases.found.put(name, finder.apply(name));
      } catch (DatabaseException e) {
        first = first == null ? e : first;
        warnings.add(e.getMessage() + "; its items score 0");
      }
    }
    if (first != null && databases.found.isEmpty()) {
      throw first;
    }
    return databases;
  }

  /** Returns the official {@code root/name/name.sqlite}, or null if there is no such file. */
  public static @Nullable Path officialFile(Path root, String name) {
    if (name.contains("/") || name.contains("\\") || name.isEmpty() || name.startsWith(".")) {
      return null;
    }
    try {
      Path file = root.resolve(name).resolve(name + ".sqlite");
      return Files.isRegularFile(file) ? file : null;
    } catch (InvalidPathException e) {
      return null;
    }
  }

  /** Returns a database, or null if it cannot be used. */
  public @Nullable Environment get(String name) {
    return found.get(name);
  }

  /** Adds the files, and the versions of the engines that read them, to a result. */
  public void describe(Judge judge, BenchmarkResult.Builder result) {
    found.values().forEach(environment -> describe(environment.members(), judge, result));
  }

  /** Adds some databases' files, and the versions of the engines that read them, to a result. */
  public static void describe(List<Instance> members, Judge judge, BenchmarkResult.Builder result) {
    for (Instance member : members) {
      result.engine(judge.engineVersion(member).toString());
      if (!member.engine().isServer()) {
        result.database(member.file());
      }
    }
  }
}
