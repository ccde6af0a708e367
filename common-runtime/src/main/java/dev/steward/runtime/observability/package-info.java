/** Shows operators the state of a running service, through metrics and Actuator endpoints. */
@NullMarked
package dev.steward.runtime.observability;

import org.jspecify.annotations.NullMarked;
