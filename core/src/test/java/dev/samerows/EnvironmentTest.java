package dev.samerows;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.samerows.testing.Setup;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EnvironmentTest {
  @TempDir Path databases;

  @Test
  void aFoldersMembersAreItsDatabaseFilesSmallestFirst() throws IOException {
    Path shop = Files.createDirectory(databases.resolve("shop"));
    Setup.create(Engine.SQLITE, shop.resolve("shop.sqlite"), "CREATE TABLE t (n)");
    Setup.create(Engine.SQLITE, shop.resolve("a.db"), "CREATE TABLE t (n)");
    Setup.create(
        Engine.SQLITE, shop.resolve("0-large.sqlite3"), "CREATE TABLE t AS SELECT zeroblob(9000)");
    for (String other :
        new String[] {"schema.sql", "._shop.sqlite", "shop.sqlite-shm", "Thumbs.db"}) {
      Files.writeString(shop.resolve(other), "not a member");
    }

    Environment found = Environment.find(databases, "shop");

    assertThat(found)
        .hasToString("[shop.sqlite, a.db, 0-large.sqlite3]")
        .isEqualTo(Environment.open(shop));
    assertThat(found.original()).map(Instance::name).contains("shop.sqlite");
  }

  @Test
  void aScriptCountsOnlyWhereThereIsNoDatabaseFile() throws IOException {
    Files.writeString(Files.createDirectory(databases.resolve("shop")).resolve("shop.sql"), "");
    assertThat(Environment.find(databases, "shop")).hasToString("[shop.sql]");

    Setup.create(Engine.DUCKDB, databases.resolve("shop.db"), "CREATE TABLE t (n INTEGER)");
    assertThat(Environment.find(databases, "shop").members())
        .map(Instance::engine)
        .containsExactly(Engine.DUCKDB);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", ".", "..", "../x", "/etc", "a\\b", "a\0"})
  void aNameIsNeverAPath(String name) {
    assertThatExceptionOfType(DatabaseException.class)
        .isThrownBy(() -> Environment.find(databases, name))
        .withMessageContaining("is not a database name");
  }

  @Test
  void aMissingDatabaseIsNamed() {
    assertThatExceptionOfType(DatabaseException.class)
        .isThrownBy(() -> Environment.find(databases, "shop"))
        .withMessageContaining("no database named \"shop\" in " + databases);
  }
}
