package dev.samerows;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The instances, called members, on which a candidate must agree with the gold. It lists them once,
 * in a fixed order, and holds nothing open. Immutable and thread-safe.
 */
public final class Environment {
  private final List<Instance> members;
  private final @Nullable Instance original;

  private Environment(List<Instance> members, @Nullable Instance original) {
    this.members = List.copyOf(members);
    this.original = original;
  }

  /**
   * Opens one database file, or a folder of them.
   *
   * <p>In a folder, the members are the files that end in {@code .sqlite}, {@code .sqlite3}, {@code
   * .db} or {@code .duckdb}; only where there is none, those that end in {@code .sql}. Hidden files
   * do not count. The original is the member named like the folder, or the only member. The
   * smallest file comes first, since it refuses a wrong query most cheaply.
   *
   * @throws DatabaseException if there is no database, or a member is no database
   */
  public static Environment open(Path fileOrFolder) {
    if (!Files.isDirectory(fileOrFolder)) {
      return of(Instance.of(fileOrFolder));
    }
    String name = String.valueOf(fileOrFolder.toAbsolutePath().normalize().getFileName());
    return ofFiles(name, DatabaseFiles.inFolder(fileOrFolder, name));
  }

  /**
   * Opens the database with a name in a folder of databases: the folder {@code name/} as {@link
   * #open} reads it, or else the file {@code name.sqlite} and the like. A script counts, in either
   * place, only where there is no database file. A name is never a path.
   *
   * @throws DatabaseException if there is no such database, or a member is no database
   */
  public static Environment find(Path databases, String name) {
    return ofFiles(name, DatabaseFiles.named(databases, name));
  }

  /** Returns an environment whose members are the original and then the others, in that order. */
  public static Environment of(Instance original, Instance... others) {
    List<Instance> members = new ArrayList<>(List.of(others));
    members.add(0, original);
    return new Environment(members, original);
  }

  private static Environment ofFiles(String name, List<Path> files) {
    List<Instance> members = files.stream().map(Instance::of).toList();
    int original = files.size() == 1 ? 0 : DatabaseFiles.indexOfOriginal(files, name);
    return new Environment(members, original < 0 ? null : members.get(original));
  }

  /** Returns the members in the order in which they are asked. There is at least one. */
  public List<Instance> members() {
    return members;
  }

  /** Returns the member on which the gold must run, whether or not that member votes. */
  public Optional<Instance> original() {
    return Optional.ofNullable(original);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Environment that
        && members.equals(that.members)
        && original().equals(that.original());
  }

  @Override
  public int hashCode() {
    return members.hashCode();
  }

  @Override
  public String toString() {
    return members.stream().map(Instance::name).toList().toString();
  }
}
