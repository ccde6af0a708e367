package dev.steward.runtime.work;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class ReconcileHeapBudgetTest {
    private static final long HUGE = 1_000_000;

    private final ReconcileHeapBudget budget = new ReconcileHeapBudget(900);

    @Test
    void largeRunsTakeTurnsAndLeaveRoomForSmallOnes() {
        assertThat(budget.tryTake(run("a", "large"), HUGE)).isTrue();
        assertThat(budget.tryTake(run("b", "large"), HUGE)).isTrue();

        assertThat(budget.tryTake(run("c", "large"), HUGE)).isFalse();
        assertThat(budget.tryTake(run("c", "small"), 10)).isTrue();

        budget.release(run("a", "large"));
        budget.release(run("c", "small"));
        assertThat(budget.tryTake(run("c", "large"), HUGE)).isTrue();
    }

    @Test
    void oneSubjectCannotTakeTheTurnsOfAll() {
        assertThat(budget.tryTake(run("a", "first"), HUGE)).isTrue();

        assertThat(budget.tryTake(run("a", "second"), HUGE)).isFalse();
        assertThat(budget.tryTake(run("b", "first"), HUGE)).isTrue();
        assertThat(budget.tryTake(run("a", "small"), 10)).isTrue();
    }

    @Test
    void hangingRunsOfOneSubjectLeaveRoomForAnothersLargeRun() {
        for (int item = 0; item < 9; item++) {
            assertThat(budget.tryTake(run("a", "item-" + item), 50)).isTrue();
        }

        assertThat(budget.tryTake(run("b", "large"), HUGE)).isTrue();
        assertThat(budget.tryTake(run("c", "small"), 10)).isTrue();
    }

    @Test
    void aRunThatHasItsTurnMayLoadFurtherRows() {
        assertThat(budget.tryTake(run("a", "large"), HUGE)).isTrue();
        assertThat(budget.tryTake(run("b", "large"), HUGE)).isTrue();
        assertThat(budget.tryTake(run("c", "small"), 100)).isTrue();

        assertThat(budget.tryTake(run("a", "large"), 50)).isTrue();
    }

    private static WorkQueueLease run(String subject, String item) {
        return new WorkQueueLease(new WorkKey(subject, item), 1, 0, 0, null);
    }
}
