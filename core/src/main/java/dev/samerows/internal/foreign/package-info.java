/** Foreign calls from Java 17 source, through reflection on JDK 22 and later. */
@NullMarked
package dev.samerows.internal.foreign;

import org.jspecify.annotations.NullMarked;
