package dev.samerows.evaluation.spider;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HardnessTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '§',
      textBlock =
          """
          easy   | SELECT count(*) FROM t WHERE a BETWEEN 1 AND 2
          easy   | SELECT a FROM (SELECT a, b FROM t WHERE a = 1 ORDER BY b LIMIT 1)
          easy   | SELECT a FROM t WHERE a = b OR c = 1
          easy   | SELECT a FROM t WHERE a = b OR c IN (SELECT c FROM u) ORDER BY a LIMIT 1
          easy   | SELECT a FROM t WHERE b = 'x or y like'
          medium | SELECT a FROM t WHERE a = "b" OR c = 1
          medium | SELECT max(a), min(a) FROM t
          medium | SELECT count(*) FROM t GROUP BY a HAVING sum(b) > 1 AND sum(c) > 1
          easy   | SELECT count(*) FROM t GROUP BY a HAVING sum(b) > 1
          medium | SELECT a FROM t WHERE a LIKE 'x%'
          hard   | SELECT a FROM t JOIN u ON t.a = u.a ORDER BY a LIMIT 1
          hard   | SELECT a FROM t WHERE a NOT IN (SELECT a FROM u)
          extra  | SELECT count(*) FROM t WHERE a NOT IN (SELECT a FROM u)
          hard   | SELECT a FROM t UNION SELECT a FROM u WHERE a = 1 ORDER BY a LIMIT 1
          hard   | (SELECT a FROM t) UNION (SELECT a FROM u)
          extra  | SELECT a FROM t WHERE a > (SELECT 1) EXCEPT SELECT a FROM u
          medium | WITH w AS (SELECT a, b FROM t) SELECT a AS x FROM w, u WHERE a IS NULL
          """)
  void countsAsTheOfficialScript(String hardness, String gold) {
    assertThat(Hardness.of(gold)).isEqualTo(hardness);
  }

  @Property(seed = "4", tries = 500)
  void anyTextGetsAClass(@ForAll Random random) {
    List<String> words =
        List.of("select from where having on join and or not between = ( ) , ; a 1 '".split(" "));
    String text =
        random.ints(12, 0, words.size()).mapToObj(words::get).collect(Collectors.joining(" "));
    assertThat(Hardness.of(text)).isIn(Hardness.CLASSES);
  }
}
