/** The flags that several commands share, as picocli mixins. */
@NullMarked
package dev.samerows.cli.internal.options;

import org.jspecify.annotations.NullMarked;
