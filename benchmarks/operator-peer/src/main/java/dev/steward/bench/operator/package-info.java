/** Makes the objects of each custom resource with the Java Operator SDK's managed dependent resources. */
@NullMarked
package dev.steward.bench.operator;

import org.jspecify.annotations.NullMarked;
