package dev.samerows.evaluation.labelling;

import static org.assertj.core.api.Assertions.assertThat;

import dev.samerows.evaluation.input.Label;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RepliesTest {
  @ParameterizedTest
  @CsvSource(
      delimiterString = " ~ ",
      quoteCharacter = '^',
      textBlock =
          """
          equivalent ~ {"reason": "one might answer: spurious", "label": "Equivalent"}
          spurious ~ ```json {"reason": "equivalent here only", "label": "spurious"} ```
          equivalent ~ {"label": "Not-spurious"}
          spurious ~ {'label': 'spurious', 'reason': 'looks equivalent'}
          spurious ~ SPURIOUS
          equivalent ~ It is not spurious.
          equivalent ~ NOT_SPURIOUS
          spurious ~ They aren't semantically equivalent.
          spurious ~ The two are **not** equivalent, so it is spurious
          spurious ~ They are inequivalent
          spurious ~ They cannot be equivalent
          equivalent ~ **Equivalent**. A join could be spurious, but this one is on a key.
          spurious ~ They look equivalent at first. **Final answer:** spurious
          equivalent ~ <think>Label: spurious? No.</think> equivalent
          none ~ <think>This is spurious, unless
          none ~ It may be equivalent, and it may be spurious.
          none ~ {"reason": "one or two sentences", "label": "equivalent or spurious"}
          none ~ I cannot help with that.
          none ~ }{
          """)
  void findsTheLabel(String expected, String reply) {
    assertThat(Replies.labelIn(reply, false).map(Label::label).orElse("none")).isEqualTo(expected);
  }

  @Test
  void replyThatWasCutOffMustStateItsLabel() {
    assertThat(Replies.labelIn("To be equivalent they would have to", true)).isEmpty();
    assertThat(Replies.labelIn("{\"label\": \"spurious\", \"reason\": \"It", true))
        .contains(Label.SPURIOUS);
  }
}
