package dev.samerows.comparators.internal.python;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.samerows.rows.Value;
import net.jqwik.api.Assume;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PrintedFormTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "0.0",
        "-0.0",
        "1.0",
        "100.0",
        "0.0001",
        "1e-05",
        "-1.5e+16",
        "1e+16",
        "9999999999999998.0",
        "0.30000000000000004",
        "2e+23",
        "1e+23",
        "5e-324",
        "5.684341886080802e-14",
        "1.7976931348623157e+308"
      })
  void doublesPrintAsInPython(String printed) {
    assertThat(PrintedForm.of(Double.parseDouble(printed))).isEqualTo(printed);
  }

  @Property(seed = "1", tries = 500)
  void everyDoubleReadsBack(@ForAll long bits) {
    double value = Double.longBitsToDouble(bits);
    Assume.that(Double.isFinite(value));
    assertThat(Double.parseDouble(PrintedForm.of(value))).isEqualTo(value);
  }

  @Test
  void otherValuesPrintAsInPython() {
    assertThat(PrintedForm.of(Value.NULL)).isEqualTo("None");
    assertThat(PrintedForm.of(Value.ofDouble(Double.NEGATIVE_INFINITY))).isEqualTo("-inf");
    assertThat(PrintedForm.of("a\0\t\\ÿ".getBytes(ISO_8859_1))).isEqualTo("b'a\\x00\\t\\\\\\xff'");
    assertThat(PrintedForm.of("it's".getBytes(ISO_8859_1))).isEqualTo("b\"it's\"");
    assertThat(PrintedForm.of("'\"".getBytes(ISO_8859_1))).isEqualTo("b'\\'\"'");
  }

  @Test
  void fixedRoundsTheExactValueToEven() {
    assertThat(PrintedForm.fixed(0.125, 2)).isEqualTo("0.12");
    assertThat(PrintedForm.fixed(2.675, 2)).isEqualTo("2.67");
    assertThat(PrintedForm.fixed(0, 3)).isEqualTo("0.000");
  }

  @Test
  void textOrdersByCodePoint() {
    assertThat(PrintedForm.compare("\uFFFD", "😀")).isNegative();
    assertThat(PrintedForm.compare("ab", "a")).isPositive();
  }
}
