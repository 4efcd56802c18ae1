package dev.samerows.evaluation.audit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.samerows.evaluation.input.PairReader;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Holds the audit to the counts in docs/audit.md, but for those that depend on the machine. */
@EnabledIfSystemProperty(named = "samerows.corpus", matches = ".+")
class AuditCorpusTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          bird/dev.json | bird/databases | {TIE_AT_LIMIT=14, LIMIT_WITHOUT_ORDER=2}
          bird/train.json | bird/databases | {EMPTY=5, TIE_AT_LIMIT=12, LIMIT_WITHOUT_ORDER=9, BARE_COLUMN=5}
          spider/dev.json | spider/database | {EMPTY=49, ALL_NULL=4, TIE_AT_LIMIT=46, BARE_COLUMN=4, DIGITS_AS_TEXT=14}
          """)
  void findsTheDocumentedCounts(String golds, String databases, String counts) throws Exception {
    Path corpus = Path.of(System.getProperty("samerows.corpus"));
    List<FindingKind> ignored = List.of(FindingKind.SLOW, FindingKind.VERSION_DEPENDENT);
    try (GoldAudit audit = GoldAudit.builder().ignore(ignored).build();
        PairReader reader = PairReader.open(corpus.resolve(golds))) {
      AuditResult result = audit.run(reader, corpus.resolve(databases));
      assertThat(result.counts()).hasToString(counts);
      assertThat(result.warnings()).isEmpty();
    }
  }
}
