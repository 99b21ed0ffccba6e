# What each release offered and stored, which every later one must accept.

TEST_PACKAGES += abigail-tools git python3-zmq

.PHONY: record-release
record-release: all
	sh tests/releases/record.sh $(BUILD) $(AGAIN)
