// plinth-clang: clang's front end, as a program that the driver starts for each OpenCL C source.
//
// It has a process of its own so that programs without OpenCL C never load it, and so that a crash
// in clang is only a failed build. It has no optimiser and no back end, and writes no file.
//
// A message is a run of lists. A list is a count and then that many strings, a string is a length
// and then its bytes, and each number has 64 bits. src/opencl/clang.rs is the other end.
//
//   Standard input:  the arguments of `clang -cc1`; the files held in memory, as name, text, ...
//   Standard output: the log and the bitcode, which is empty after an error; the paths that were
//                    found on disk; the paths that were looked for and not found.

#include <malloc.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cstdint>
#include <cstdio>
#include <set>
#include <string>
#include <vector>

#include "clang/CodeGen/ModuleBuilder.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Frontend/TextDiagnosticPrinter.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/Bitcode/BitcodeWriter.h"
#include "llvm/IR/LLVMContext.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/ErrorHandling.h"
#include "llvm/Support/VirtualFileSystem.h"
#include "llvm/Support/thread.h"

// Clang's header of OpenCL C's types and macros. The assembler finds it on the include path.
asm(R"(.pushsection .rodata
base_header: .incbin "opencl-c-base.h"
.byte 0
.popsection)");
extern "C" const char base_header[];

namespace {

namespace vfs = llvm::vfs;
using List = std::vector<std::string>;

// Clang recurses over expressions, and generated sources have very deep ones.
constexpr unsigned STACK_BYTES = 256 << 20;

// Declaring Intel's sub-group functions takes longer than compiling most sources. So the prelude
// does it only if this macro is defined, and a source that turns out to name one is compiled again.
constexpr const char *DECLARE_INTEL = "-D__PLINTH_DECLARE_INTEL";
constexpr llvm::StringLiteral INTEL_PREFIX = "intel_sub_group_";

struct Reply {
    std::string log, bitcode;
    std::set<std::string> found, missing;
};

void read_bytes(void *bytes, size_t count) {
    if (std::fread(bytes, 1, count, stdin) != count)
        _exit(2);
}

uint64_t read_number() {
    uint64_t number;
    read_bytes(&number, sizeof number);
    return number;
}

List read_list() {
    List list(read_number());
    for (std::string &text : list) {
        text.resize(read_number());
        read_bytes(text.data(), text.size());
    }
    return list;
}

void write_number(uint64_t number) { std::fwrite(&number, sizeof number, 1, stdout); }

template <class Strings> void write_list(const Strings &list) {
    write_number(list.size());
    for (const std::string &text : list) {
        write_number(text.size());
        std::fwrite(text.data(), 1, text.size(), stdout);
    }
}

// Nothing is destroyed first, since that would only take time.
[[noreturn]] void send(const Reply &reply) {
    write_list(List{reply.log, reply.bitcode});
    write_list(reply.found);
    write_list(reply.missing);
    _exit(std::fflush(stdout) != 0);
}

// The real file system, with a record of each path that the result may depend on.
class RecordedDisk : public vfs::ProxyFileSystem {
public:
    explicit RecordedDisk(Reply &reply) : ProxyFileSystem(vfs::getRealFileSystem()), reply(reply) {}

    llvm::ErrorOr<vfs::Status> status(const llvm::Twine &path) override {
        return record(path, ProxyFileSystem::status(path));
    }

    llvm::ErrorOr<std::unique_ptr<vfs::File>> openFileForRead(const llvm::Twine &path) override {
        return record(path, ProxyFileSystem::openFileForRead(path));
    }

private:
    template <class Result> Result record(const llvm::Twine &path, Result result) {
        (result ? reply.found : reply.missing).insert(path.str());
        return result;
    }

    Reply &reply;
};

class EmitBitcode : public clang::ASTFrontendAction {
public:
    EmitBitcode(Reply &reply, bool declares_intel) : reply(reply), declares_intel(declares_intel) {}

private:
    std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance &compiler,
                                                          llvm::StringRef file) override {
        auto consumer = clang::CreateLLVMCodeGen(compiler, file, context);
        generator = consumer.get();
        return consumer;
    }

    void EndSourceFileAction() override {
        auto is_intel = [](const auto &name) { return name.getKey().starts_with(INTEL_PREFIX); };
        auto &names = getCompilerInstance().getPreprocessor().getIdentifierTable();
        if (!declares_intel && llvm::any_of(names, is_intel))
            return;
        if (generator->GetModule() && !getCompilerInstance().getDiagnostics().hasErrorOccurred()) {
            llvm::raw_string_ostream stream(reply.bitcode);
            llvm::WriteBitcodeToFile(*generator->GetModule(), stream);
        }
        send(reply);
    }

    Reply &reply;
    bool declares_intel;
    llvm::LLVMContext context;
    clang::CodeGenerator *generator = nullptr;
};

void fail(void *data, const char *reason, bool) {
    Reply &reply = *static_cast<Reply *>(data);
    reply.log += std::string("error: clang failed: ") + reason + "\n";
    reply.bitcode.clear();
    send(reply);
}

// Returns only if it has to be repeated with Intel's declarations.
void compile(const List &arguments, const List &files, bool declares_intel) {
    Reply reply;
    llvm::ScopedFatalErrorHandler handler(fail, &reply);
    llvm::raw_string_ostream log(reply.log);

    auto memory = llvm::makeIntrusiveRefCnt<vfs::InMemoryFileSystem>();
    memory->addFile("/<plinth>/opencl-c-base.h", 0, llvm::MemoryBuffer::getMemBuffer(base_header));
    for (size_t index = 0; index + 1 < files.size(); index += 2) {
        memory->addFile(files[index], 0, llvm::MemoryBuffer::getMemBuffer(files[index + 1]));
    }
    auto disk = llvm::makeIntrusiveRefCnt<RecordedDisk>(reply);
    auto both = llvm::makeIntrusiveRefCnt<vfs::OverlayFileSystem>(disk);
    both->pushOverlay(memory);

    std::vector<const char *> words;
    for (const std::string &argument : arguments)
        words.push_back(argument.c_str());
    if (declares_intel)
        words.push_back(DECLARE_INTEL);
    clang::DiagnosticOptions plain;
    clang::TextDiagnosticPrinter printer(log, plain);
    clang::DiagnosticsEngine diagnostics(clang::DiagnosticIDs::create(), plain, &printer, false);
    clang::CompilerInstance compiler;
    if (clang::CompilerInvocation::CreateFromArgs(compiler.getInvocation(), words, diagnostics)) {
        compiler.setVirtualFileSystem(both);
        compiler.createDiagnostics(
            new clang::TextDiagnosticPrinter(log, compiler.getDiagnosticOpts()));
        EmitBitcode action(reply, declares_intel);
        compiler.ExecuteAction(action);
        if (!declares_intel)
            return;
    }
    send(reply);
}

} // namespace

int main() {
    // The application's files and sockets must close when it closes them.
    syscall(SYS_close_range, 3, ~0U, 0);
    // One heap that grows in large steps saves a system call for every few pages.
    mallopt(M_ARENA_MAX, 1);
    mallopt(M_TOP_PAD, 16 << 20);
    List arguments = read_list();
    List files = read_list();
    llvm::thread(std::optional(STACK_BYTES), [&] {
        compile(arguments, files, false);
        compile(arguments, files, true);
    }).join();
}
