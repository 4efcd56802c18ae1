package dev.samerows.evaluation.input;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class LabelledPairTest {
  private final LabelledPair pair = LabelledPair.of("1", "shop", "SELECT 1", "SELECT 2");

  @Test
  void aColumnKeepsItsValueWhenTheCallersChanges() {
    List<String> tags = new ArrayList<>(List.of("a"));
    LabelledPair tagged = pair.with("notes", Map.of("tags", tags));
    tags.add("b");
    assertThat(tagged.column("notes")).hasValue("{\"tags\":[\"a\"]}");
  }

  @Test
  void aValueThatJsonCannotHoldIsRefused() {
    for (Object value : List.of(Double.NaN, Path.of("file"), List.of(Label.SPURIOUS))) {
      assertThatIllegalArgumentException().isThrownBy(() -> pair.with("note", value));
    }
  }

  @Test
  void verdictColumnsEndInThatWord() {
    assertThat(pair.with("Ori Verdict", "yes").with("verdict_note", "").verdictColumns())
        .containsExactly("Ori Verdict");
  }
}
