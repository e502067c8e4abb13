package value

import (
	"testing"

	"google.golang.org/protobuf/types/known/structpb"
)

func TestOrder(t *testing.T) {
	const none = 2
	text, number := structpb.NewStringValue, structpb.NewNumberValue
	for _, tc := range []struct {
		x, y     *structpb.Value
		versions bool
		want     int
	}{
		{x: number(20), y: number(100), want: -1},
		{x: number(1.9), y: number(1.10), want: 1},
		{x: number(-3), y: number(2), want: -1},
		{x: text("20"), y: number(100), want: -1},
		{x: text("900Mi"), y: text("1Gi"), want: -1},
		{x: text("1024Mi"), y: text("1Gi"), want: 0},
		{x: text("500m"), y: number(1), want: -1},
		{x: text("1.9.3"), y: text("1.10.0"), want: -1},
		{x: text("v1.9"), y: text("v1.10"), want: -1},
		{x: text("15"), y: text("15.4"), want: -1},
		{x: text("8.0"), y: text("8.0.0"), want: 0},
		{x: text("1.9"), y: text("1.10"), versions: true, want: -1},
		{x: text("1.9"), y: text("1.10"), want: none},
		{x: text("1.1"), y: text("1.10"), want: none},
		{x: text("1.2.3"), y: text("1Gi"), want: none},
		{x: text("1.30.1-gke.100"), y: text("1.30.2-gke.100"), versions: true, want: none},
		{x: text("db.t3.small"), y: text("db.t3.large"), want: none},
		{x: text("1e999999999"), y: text("1"), want: none},
		{x: structpb.NewBoolValue(true), y: structpb.NewBoolValue(false), want: none},
		{x: nil, y: number(1), want: none},
	} {
		for _, sign := range []int{1, -1} {
			got, ok := Order(tc.x, tc.y, tc.versions)
			if ok != (tc.want != none) || ok && got != sign*tc.want {
				t.Errorf("%v and %v: want %d, got %d, %t", tc.x, tc.y, sign*tc.want, got, ok)
			}
			tc.x, tc.y = tc.y, tc.x
		}
	}
}
