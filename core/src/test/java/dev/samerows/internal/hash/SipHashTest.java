package dev.samerows.internal.hash;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;

class SipHashTest {
  private static final long KEY0 = 0x0706050403020100L;
  private static final long KEY1 = 0x0f0e0d0c0b0a0908L;

  @Test
  void theReferenceGivesThePublishedVectorOfSipHash24() {
    assertThat(reference(2, 4, KEY0, KEY1, new long[0]))
        .containsExactly(
            Long.reverseBytes(0xa3817f04ba25a8e6L), Long.reverseBytes(0x6df67214c7550293L));
  }

  @Test
  void equalsTheReferenceAtEveryLength() {
    Random random = new Random(1);
    SipHash hash = new SipHash(KEY0, KEY1);
    for (int length = 0; length < 300; length++) {
      long[] words = random.longs(length).toArray();
      Arrays.stream(words).forEach(hash::add);
      hash.finish();
      assertThat(new long[] {hash.low(), hash.high()})
          .as("%d words", length)
          .isEqualTo(reference(1, 3, KEY0, KEY1, words));
    }
  }

  /** The algorithm step by step, as its paper states it. */
  private static long[] reference(int perWord, int atEnd, long key0, long key1, long[] words) {
    long[] v = {
      key0 ^ 0x736f6d6570736575L, key1 ^ 0x646f72616e646f6dL ^ 0xee,
      key0 ^ 0x6c7967656e657261L, key1 ^ 0x7465646279746573L
    };
    long[] message = Arrays.copyOf(words, words.length + 1);
    message[words.length] = (8L * words.length % 256) << 56;
    for (long word : message) {
      v[3] ^= word;
      rounds(v, perWord);
      v[0] ^= word;
    }
    v[2] ^= 0xee;
    rounds(v, atEnd);
    long first = v[0] ^ v[1] ^ v[2] ^ v[3];
    v[1] ^= 0xdd;
    rounds(v, atEnd);
    return new long[] {first, v[0] ^ v[1] ^ v[2] ^ v[3]};
  }

  private static void rounds(long[] v, int count) {
    for (int i = 0; i < count; i++) {
      mix(v, 0, 1, 13);
      v[0] = Long.rotateLeft(v[0], 32);
      mix(v, 2, 3, 16);
      mix(v, 0, 3, 21);
      mix(v, 2, 1, 17);
      v[2] = Long.rotateLeft(v[2], 32);
    }
  }

  private static void mix(long[] v, int sum, int other, int bits) {
    v[sum] += v[other];
    v[other] = Long.rotateLeft(v[other], bits) ^ v[sum];
  }
}
