/** Streams of text, in the encodings that people have. */
@NullMarked
package dev.samerows.evaluation.internal.text;

import org.jspecify.annotations.NullMarked;
