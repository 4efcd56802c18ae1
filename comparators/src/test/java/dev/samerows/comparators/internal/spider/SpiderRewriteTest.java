package dev.samerows.comparators.internal.spider;

import static org.assertj.core.api.Assertions.assertThat;

import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SpiderRewriteTest {
  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '§',
      textBlock =
          """
          SELECT count(DISTINCT x), t.Distinct     => SELECT count( x), t.
          SELECT 'distinct', "distinct", distinct_ => SELECT 'distinct', "distinct", distinct_
          SELECT [distinct], `distinct` /*distinct*/ => SELECT [distinct], `distinct` /*distinct*/
          SELECT 'a\\' distinct', 1                => SELECT 'a\\' distinct', 1
          SELECT 'a\\', distinct 1                 => SELECT 'a\\',  1
          SELECT 1 # distinct; 2                   => SELECT 1 # distinct; 2
          SELECT 1;SELECT 2                        => SELECT 1;
          SELECT 1; -- order by                    => SELECT 1; -- order by
          SELECT (1;2), ';'; 3                     => §SELECT (1;2), ';'; §
          SELECT 1 > = 2, '! =', 3 <  = 4          => SELECT 1 >= 2, '!=', 3 <  = 4
          SELECT Year ( curdate( ) ) FROM t        => SELECT 2020FROM t
          """)
  void rewritesAsTheOfficialScript(String sql, String rewritten) {
    assertThat(SpiderRewrite.forExecution(sql, false)).isEqualTo(rewritten);
  }

  @Test
  void keepingDistinctAlsoKeepsLaterStatements() {
    assertThat(SpiderRewrite.forExecution("SELECT DISTINCT 1 > = 2; SELECT 3", true))
        .isEqualTo("SELECT DISTINCT 1 >= 2; SELECT 3");
  }

  @Property(seed = "3", tries = 500)
  void tokensCoverAnyText(
      @ForAll
          @Chars({
            '\'', '"', '`', '\\', '-', '#', ' ', '/', '*', '[', ']', '1', '.', 'e', '\n', '>'
          })
          String text) {
    StringBuilder joined = new StringBuilder();
    for (SpiderScanner tokens = new SpiderScanner(text); tokens.next(); ) {
      assertThat(tokens.text()).isNotEmpty();
      joined.append(tokens.text());
    }
    assertThat(joined.toString()).isEqualTo(text);
  }
}
