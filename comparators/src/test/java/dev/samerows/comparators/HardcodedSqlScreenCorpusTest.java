package dev.samerows.comparators;

import static org.assertj.core.api.Assertions.assertThat;

import dev.samerows.comparators.HardcodedSqlScreen.Dialect;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

@EnabledIfSystemProperty(named = "samerows.corpus", matches = ".+")
class HardcodedSqlScreenCorpusTest {
  @Test
  void rejectsNoGoldQueryOfSpider2() throws IOException {
    List<Path> golds;
    try (Stream<Path> files =
        Files.list(Path.of(System.getProperty("samerows.corpus"), "spider2/gold/sql"))) {
      golds = files.toList();
    }
    assertThat(golds).hasSize(375);
    for (Path gold : golds) {
      String sql = Files.readString(gold);
      String id = gold.getFileName().toString();
      Dialect dialect =
          id.startsWith("sf")
              ? Dialect.SNOWFLAKE
              : id.startsWith("local") ? Dialect.SQLITE : Dialect.BIGQUERY;
      assertThat(HardcodedSqlScreen.forDialect(dialect).refusal(sql)).as(id).isEmpty();
      assertThat(HardcodedSqlScreen.anyDialect().refusal(sql)).as(id).isEmpty();
    }
  }
}
