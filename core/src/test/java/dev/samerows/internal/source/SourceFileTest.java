package dev.samerows.internal.source;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SourceFileTest {
  private static final Map<String, String> ENVIRONMENT = Map.of("WHO", "read$er");

  @TempDir Path folder;

  @Test
  void takesSecretsFromTheEnvironmentAndFromFilesAsWindowsSavesThem() throws IOException {
    Files.writeString(folder.resolve("secret"), "a {db} b\r\n");
    Path file =
        Files.writeString(
            folder.resolve("x.jdbc"),
            "\uFEFF# shops\r\nversion=1\r\n\r\nURL = \"jdbc:h2:mem:{db}\" \r\nuser=${WHO}\r\npassword = ${file:secret}",
            StandardCharsets.UTF_16LE);
    assertThat(SourceFile.read(file, "shop", ENVIRONMENT::get))
        .isEqualTo(
            new JdbcSource(
                "jdbc:h2:mem:shop", Map.of("user", "read$er", "password", "a {db} b"), Set.of()));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          hunter22                  | :2: expected name = value
          password = ${NONE}        | :2: the environment variable NONE is not set
          password = ${file:none}   | none: no such file
          user = hunter22           | :2: user is set twice
          version = 2               | :2: this release reads only version 1
          url = postgres://hunter22 | :2: the URL must start like jdbc:postgresql:
          jdbc:sqlite:hunter22      | :2: a sqlite database is given as its file
          url = jdbc:h2:mem:{db}    | :2: {db} cannot be "a;INIT=b"
          password = hunter22       | has no line like url =
          """)
  void aFaultNamesItsLineAndQuotesNoSecret(String line, String message) throws IOException {
    Path file = Files.writeString(folder.resolve("x.jdbc"), "user = a\n" + line);
    assertThatThrownBy(() -> SourceFile.read(file, "a;INIT=b", ENVIRONMENT::get))
        .hasMessageStartingWith(file.toString())
        .hasMessageContaining(message)
        .hasMessageNotContaining("hunter22");
  }

  @ParameterizedTest
  @CsvSource({
    "jdbc:none://ann:hunter22@localhost/a,SAMEROWS_DRIVERS",
    "jdbc:h2:mem:a;PASSWORD=hunter22;PASSWORD=x,Duplicate"
  })
  void aFailureToConnectQuotesNoSecret(String url, String message) {
    JdbcSource source = new JdbcSource(url, Map.of(), Set.of());
    assertThatThrownBy(source::connect)
        .isInstanceOf(SQLException.class)
        .hasMessageContaining(message)
        .hasMessageNotContaining("hunter22")
        .hasNoCause();
  }
}
