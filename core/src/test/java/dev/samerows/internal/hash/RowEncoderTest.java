package dev.samerows.internal.hash;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.function.Consumer;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class RowEncoderTest {
  @Test
  void writesTheDocumentedWords() {
    SipHash words = new SipHash(1, 2);
    for (long word : new long[] {7, 0x6968, Double.doubleToLongBits(0.5), 0x03_01_12_02}) {
      words.add(word);
    }
    words.finish();

    assertThat(
            hash(
                row -> {
                  row.putLong(7);
                  row.putBytes(true, "hi".getBytes(UTF_8), 0, 2);
                  row.putNull();
                  row.putDouble(0.5);
                }))
        .containsExactly(words.high(), words.low());
  }

  @Property(seed = "1", tries = 2000)
  void smallDecimalsHashAsBigOnes(
      @ForAll long digits,
      @ForAll @IntRange(max = 18) int scale,
      @ForAll @IntRange(max = 18) int fives) {
    long unscaled = digits * (long) Math.pow(5, fives);

    assertThat(hash(row -> row.putDecimal(unscaled, scale)))
        .isEqualTo(hash(row -> row.putDecimal(BigDecimal.valueOf(unscaled, scale))));
  }

  @Property(seed = "2", tries = 2000)
  void datesAreIsoText(@ForAll @IntRange(min = -719_528, max = 2_932_896) int day) {
    byte[] iso = LocalDate.ofEpochDay(day).toString().getBytes(UTF_8);

    assertThat(hash(row -> new CanonicalText().date(day).writeTo(row)))
        .isEqualTo(hash(row -> row.putBytes(true, iso, 0, iso.length)));
  }

  private static long[] hash(Consumer<RowEncoder> cells) {
    RowEncoder encoder = new RowEncoder(1, 2);
    cells.accept(encoder);
    encoder.endRow();
    return new long[] {encoder.high(), encoder.low()};
  }
}
