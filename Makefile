# Each target installs what it needs (scripts/setup) and leaves the rest to cargo.

PACKAGES := $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/plinth-build
PREFIX ?= /usr/local
# Of the shells, only bash expands the ~ in PREFIX=~/.local.
override PREFIX := $(if $(filter ~/%,$(firstword $(PREFIX))),$(HOME)$(PREFIX:~%=%),$(PREFIX))
TARGET := $(or $(CARGO_TARGET_DIR),target)

TO_BUILD := llvm opencl-clang sleef libdevice cccl blis loader-1.21.2 opencl-loader
TO_TEST := $(TO_BUILD) kernel-tools spirv-val headers loader-1.8.12 loader-1.33.1 hip-clang cmake gdb ptxas pocl

# Named one by one: with --workspace, features would be unified and put LLVM into each of them.
SHIPPED := -p plinth-driver -p plinth-cli -p plinth-hip -p plinth-preload

# The tests that go through the public interface, and so hold on any device.
ON_ANY_DEVICE := -p plinth-driver -p plinth-kernel-tests -p plinth-cuda

.PHONY: dist demo licences package install uninstall test test-clients lint bench generate clean
.PHONY: test-vendors test-gpu pack-gpu-tests bench-libraries bench-gpu fuzz

dist:
	@scripts/setup $(TO_BUILD)
	cargo build --release $(SHIPPED)
	rm -rf dist
	scripts/assemble "$(TARGET)/release" dist

demo: dist
	@scripts/setup kernel-tools headers
	@mkdir -p "$(TARGET)/demo"
	"$(PACKAGES)/kernel-tools/bin/clang-19" --target=spir64 -O2 -emit-llvm -c demo/product.cl -o "$(TARGET)/demo/product.bc"
	"$(PACKAGES)/kernel-tools/bin/llvm-spirv-19" "$(TARGET)/demo/product.bc" -o "$(TARGET)/demo/product.spv"
	$(CC) -O2 -I"$(PACKAGES)/headers/usr/include" demo/demo.c dist/lib/plinth/loader/libze_loader.so.1 -o "$(TARGET)/demo/demo"
	dist/bin/plinth run -- "$(TARGET)/demo/demo" "$(TARGET)/demo/product.spv"

licences: dist
	-@scripts/setup headers
	scripts/licences.py dist/share/licences $(SHIPPED)

package: licences
	scripts/package.py "$(TARGET)/package"

# The tree stays whole, so that its CUDA and HIP headers hide nobody else's.
install: licences
	$(MAKE) uninstall
	mkdir -p "$(DESTDIR)$(PREFIX)/bin" "$(DESTDIR)$(PREFIX)/lib"
	cp -RP dist "$(DESTDIR)$(PREFIX)/lib/plinth"
	ln -s ../lib/plinth/bin/plinth "$(DESTDIR)$(PREFIX)/bin/plinth"

uninstall:
	rm -rf "$(DESTDIR)$(PREFIX)/lib/plinth" "$(DESTDIR)$(PREFIX)/bin/plinth"

test:
	@scripts/setup $(TO_TEST)
	cargo build --workspace --lib --bins --tests
	TESTKIT_LIBRARIES="$$(realpath "$(TARGET)/debug")" cargo test --workspace --no-fail-fast $(ARGS)
ifeq ($(ARGS),)
	"$(TARGET)/debug/examples/assemble" "$(TARGET)/testkit"
else
	@echo "skipped: assembling the PTX of the tests' kernels, since ARGS picks some tests"
endif
	@echo 'skipped: running the tests on an NVIDIA GPU, which is `make test-gpu`'

test-gpu:
	@scripts/setup $(TO_TEST)
	PLINTH_DEVICE=cuda cargo test $(ON_ANY_DEVICE) -p plinth-hip -p plinth --no-fail-fast $(ARGS)
	PLINTH_DEVICE=cuda cargo test -p plinth-cpu --test device random

pack-gpu-tests:
	@scripts/setup $(TO_TEST)
	cargo test $(ON_ANY_DEVICE)
	rm -rf "$(TARGET)/gpu-tests"
	scripts/pack-gpu-tests "$(TARGET)/gpu-tests" $(ON_ANY_DEVICE)

test-clients: dist
	@scripts/setup dpcpp-libraries dpnp dpnp-newest gdb hip-clang headers mpich
	cargo test -p plinth-clients -- --ignored $(ARGS)
	$(MAKE) test-vendors

test-vendors:
	@scripts/setup $(TO_TEST) intel-opencl ocloc
	cargo build --workspace --lib --bins --tests
	tests/clients/vendors.py "$(TARGET)"

# The modules that the tests leave behind are the seeds.
fuzz:
	$(MAKE) test ARGS=
	scripts/fuzz "$(TARGET)" $(ARGS)

lint:
	@scripts/setup $(TO_BUILD) linters
	scripts/lint

bench: dist
	@scripts/setup kernel-tools hip-clang loader-1.33.1 intel-opencl pocl dpcpp
	cargo build --release -p plinth-bench
	TESTKIT_LIBRARIES="$$(realpath "$(TARGET)/release")" "$(TARGET)/release/plinth-bench" $(ARGS)

bench-libraries: PEERS = $(PACKAGES)/library-peers
bench-libraries: dist
	@scripts/setup hip-clang library-peers
	dist/lib/plinth/bin/nvcc -O2 bench/libraries.cu -o "$(TARGET)/bench-libraries" -isystem "$(PEERS)/include" \
		-L"$(PEERS)/lib" -lopenblas -lfftw3_threads -lfftw3f_threads -lfftw3 -lfftw3f -Xlinker -rpath="$(PEERS)/lib"
	PLINTH_DEVICE=cpu "$(TARGET)/bench-libraries"

bench-gpu: dist
	@scripts/setup $(TO_BUILD) kernel-tools loader-1.33.1 dpcpp hip-clang
	cargo build --release -p plinth-driver -p plinth-bench
	"$(TARGET)/release/plinth-bench" --gpu $(ARGS)
	bench/tuned.py dist "$(TARGET)/tuned" $(if $(findstring --pack,$(ARGS)),--build-only)

# The C declarations, from the packaged headers.
generate:
	@scripts/setup headers opencl-loader
	crates/plinth-abi/generate.py "$(PACKAGES)/headers/usr/include"
	crates/plinth-abi/generate_opencl.py "$(PACKAGES)/opencl-loader/include"

clean:
	cargo clean
	rm -rf dist
