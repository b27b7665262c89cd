# --time-trace writes JSON with the phases and their tasks.
gild_only
bare_start
$LD start.o --thread-count=2 --time-trace=trace.json -o prog
expect_output True python3 -c '
import json
events = json.load(open("trace.json"))["traceEvents"]
print({"resolve", "write", "write_block"} <= {event["name"] for event in events if event["ph"] == "X"})'
