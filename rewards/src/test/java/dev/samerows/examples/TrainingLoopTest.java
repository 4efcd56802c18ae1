package dev.samerows.examples;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import org.junit.jupiter.api.Test;

class TrainingLoopTest {
  @Test
  void learnsTheRightQueryAndNotALuckyOne() {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    TrainingLoop.train(new PrintStream(out, true, UTF_8));
    assertThat(out.toString(UTF_8))
        .contains(
            "masked (uninformative_gold)", "learned: SELECT name FROM plant WHERE NOT price <= 20");
  }
}
