"""The relocation types that compare_relocations.py tries, by what they compute.

A key is "TERM - ORIGIN". The term is a symbol that compare_relocations.py defines, or a GOT slot for one.
Only one kind of slot is made in each link, so that it can be found whatever the linker's order.
GNU ld cannot judge SPARC's REV32, SIZE32 and SIZE64, and OLO10 takes two values: see sparc/unusual-fields.sh.
It lacks some types for AArch64, and puts TLS descriptors elsewhere: see aarch64/types-beyond-gnu-ld.sh and
aarch64/tls-in-every-code-model.sh. For ARM it stops at the first overflow of some types, and lacks others:
see
arm/other-relocation-types.sh and arm/tls-descriptors.sh.
"""

import re

X86_64 = {
    "absolute - zero": "NONE 64 32 32S 16 8",
    "absolute - place": "PC64 PC32 PC16 PC8 PLT32",
    "data - got": "GOTOFF64 PLTOFF64",
    "got - place": "GOTPC32 GOTPC64",
    "size - zero": "SIZE32 SIZE64",
    "slot - got": "GOT32 GOT64 GOTPLT64",
    "slot - place": "GOTPCREL GOTPCREL64 GOTPCRELX REX_GOTPCRELX",
    "tls_slot - place": "TLSGD | TLSLD | GOTTPOFF | GOTPC32_TLSDESC TLSDESC_CALL",
    "module_offset - zero": "DTPOFF32 DTPOFF64",
    "thread_offset - zero": "TPOFF32 TPOFF64",
}

I386 = {
    "absolute - zero": "NONE 32 16 8",
    "absolute - place": "PC32 PC16 PC8 PLT32",
    "data - got": "GOTOFF",
    "got - place": "GOTPC",
    "size - zero": "SIZE32",
    "slot - got": "GOT32 GOT32X",
    "tls_slot - got": "TLS_GD | TLS_LDM | TLS_GOTIE | TLS_IE_32 | TLS_GOTDESC TLS_DESC_CALL",
    "tls_slot - zero": "TLS_IE",
    "module_offset - zero": "TLS_LDO_32",
    "thread_offset - zero": "TLS_LE TLS_LE_32",
}

SPARC32 = {
    "absolute - zero": "NONE 8 16 32 UA16 UA32 PLT32 5 6 7 10 11 13 22 HI22 LO10 HIX22 LOX10",
    "absolute - place": "DISP8 DISP16 DISP32 WDISP30 WPLT30 WDISP22 WDISP19 WDISP16 WDISP10 PC22 PC10",
    "data - got": "GOTDATA_HIX22 GOTDATA_LOX10",
    "slot - got": "GOT13 GOT22 GOT10 GOTDATA_OP_HIX22 GOTDATA_OP_LOX10 GOTDATA_OP",
    "tls_slot - got": "TLS_GD_HI22 TLS_GD_LO10 TLS_GD_ADD | TLS_LDM_HI22 TLS_LDM_LO10 TLS_LDM_ADD"
    " | TLS_IE_HI22 TLS_IE_LO10 TLS_IE_LD TLS_IE_LDX TLS_IE_ADD",
    "resolver - place": "TLS_GD_CALL TLS_LDM_CALL",
    "module_offset - zero": "TLS_DTPOFF32 TLS_LDO_HIX22 TLS_LDO_LOX10 TLS_LDO_ADD",
    "thread_offset - zero": "TLS_LE_HIX22 TLS_LE_LOX10",
}

ONLY_SPARC64 = {
    "absolute - zero": "64 UA64 PLT64 H34 H44 M44 L44 HH22 HM10 LM22",
    "absolute - place": "DISP64 PC_HH22 PC_HM10 PC_LM22",
    "module_offset - zero": "TLS_DTPOFF64",
}
SPARC64 = {formula: f"{types} {ONLY_SPARC64.get(formula, '')}" for formula, types in SPARC32.items()}


def each(pattern, parts):
    return " ".join(pattern.format(part) for part in parts.split())


def tls_offsets(model, kind, widths):
    moves = each(f"{model}_MOVW_{kind}_{{}}", "G0 G0_NC G1 G1_NC G2")
    low_bits = each(f"{model}_{{0}}_{kind}_LO12 {model}_{{0}}_{kind}_LO12_NC", f"ADD {widths}")
    return f"{moves} {model}_ADD_{kind}_HI12 {low_bits}"


WIDTHS = "LDST8 LDST16 LDST32 LDST64"
AARCH64 = {
    "absolute - zero": "NONE ABS64 ABS32 ABS16 "
    + each(
        "MOVW_{}", "UABS_G0 UABS_G0_NC UABS_G1 UABS_G1_NC UABS_G2 UABS_G2_NC UABS_G3 SABS_G0 SABS_G1 SABS_G2"
    )
    + each(" {}_ABS_LO12_NC", f"ADD {WIDTHS} LDST128"),
    "absolute - place": "PREL64 PREL32 PREL16 TSTBR14 CONDBR19 JUMP26 CALL26 LD_PREL_LO19 ADR_PREL_LO21"
    " ADR_PREL_PG_HI21 ADR_PREL_PG_HI21_NC " + each("MOVW_PREL_{}", "G0 G0_NC G1 G1_NC G2 G2_NC G3"),
    "slot - place": "GOT_LD_PREL19 ADR_GOT_PAGE LD64_GOT_LO12_NC",
    "slot - got": "LD64_GOTOFF_LO15 LD64_GOTPAGE_LO15 MOVW_GOTOFF_G0_NC MOVW_GOTOFF_G1",
    "tls_slot - place": each("TLSGD_{}", "ADR_PREL21 ADR_PAGE21 ADD_LO12_NC MOVW_G1 MOVW_G0_NC")
    + " | TLSLD_ADR_PREL21 TLSLD_ADR_PAGE21 TLSLD_ADD_LO12_NC | TLSIE_LD_GOTTPREL_PREL19"
    " TLSIE_ADR_GOTTPREL_PAGE21 TLSIE_LD64_GOTTPREL_LO12_NC TLSIE_MOVW_GOTTPREL_G1 TLSIE_MOVW_GOTTPREL_G0_NC",
    "module_offset - zero": tls_offsets("TLSLD", "DTPREL", WIDTHS),
    "thread_offset - zero": tls_offsets("TLSLE", "TPREL", WIDTHS),
}

# The addend is in the field, so each type has an instruction whose addend is zero.
ARM_INSTRUCTIONS = {
    "CALL": 0xEB000000,
    **dict.fromkeys(["JUMP24", "PC24", "PLT32"], 0x1A000000),
    "PREL31": 0x80000000,
    **dict.fromkeys(["MOVW_ABS_NC", "MOVW_PREL_NC"], 0xE300C000),
    **dict.fromkeys(["MOVT_ABS", "MOVT_PREL"], 0xE340C000),
    **dict.fromkeys(["ALU_PC_G0_NC", "ALU_PC_G1_NC"], 0xE28FC000),
    "THM_CALL": 0xF800F000,
    "THM_JUMP24": 0xB800F000,
    "THM_JUMP19": 0x8000F040,
    "THM_JUMP11": 0xE000,
    "THM_JUMP8": 0xD100,
    "THM_PC12": 0xC000F8DF,
    "THM_ALU_PREL_11_0": 0x0C00F20F,
    **dict.fromkeys(["THM_MOVW_ABS_NC", "THM_MOVW_PREL_NC"], 0x0C00F240),
    **dict.fromkeys(["THM_MOVT_ABS", "THM_MOVT_PREL"], 0x0C00F2C0),
    **dict.fromkeys(each("THM_ALU_ABS_{}", "G0_NC G1_NC G2_NC G3_NC").split(), 0x3700),
}
ARM = {
    "absolute - zero": "NONE ABS32 ABS32_NOI ABS16 ABS8 TARGET1 "
    + " ".join(name for name in ARM_INSTRUCTIONS if "_ABS" in name),
    "absolute - place": "REL32 REL32_NOI "
    + " ".join(name for name in ARM_INSTRUCTIONS if "_ABS" not in name),
    "data - got": "GOTOFF32",
    "got - place": "GOTPC",
    "slot - got": "GOT32",
    "slot - place": "GOT_PREL TARGET2",
    "tls_slot - place": "TLS_GD32 | TLS_LDM32 | TLS_IE32",
    "module_offset - zero": "TLS_LDO32",
    "thread_offset - zero": "TLS_LE32",
}
# The lowest bit of a branch's value tells the instruction set, and GNU ld drops the next without a word.
ARM_ALIGNMENTS = dict.fromkeys(["CALL", "JUMP24", "PC24", "PLT32"], 4)
ARM_ALIGNMENTS |= dict.fromkeys(each("THM_{}", "CALL JUMP24 JUMP19 JUMP11 JUMP8").split(), 2)
# Here it turns the BL into a BLX, for a thunk that it does not make.
ARM_LEFT_OUT = {("THM_CALL", -(2**24))}

# A paired relocation needs a leader, and GNU ld 2.40 lacks the newest types: see the tests in riscv/.
RISCV = {
    "absolute - zero": "NONE 32 64 HI20 LO12_I LO12_S RVC_LUI SET6 SUB6 "
    + each("ADD{0} SUB{0}", "8 16 32 64")
    + each(" SET{}", "8 16 32"),
    "absolute - place": "32_PCREL BRANCH JAL RVC_BRANCH RVC_JUMP CALL CALL_PLT",
    "data - place": "PCREL_HI20",
    "slot - place": "GOT_HI20",
    "tls_slot - place": "TLS_GD_HI20 | TLS_GOT_HI20",
    "module_offset - zero": "TLS_DTPREL32 TLS_DTPREL64",
    "thread_offset - zero": "TPREL_HI20 TPREL_LO12_I TPREL_LO12_S TPREL_ADD",
}

TYPES = {
    "armhf": ARM,
    "x86_64": X86_64,
    "i386": I386,
    "sparc64": SPARC64,
    "sparc32": SPARC32,
    "aarch64": AARCH64,
}
TYPES |= {"riscv64": RISCV, "riscv32": RISCV | {"module_offset - zero": "TLS_DTPREL32"}}
PREFIXES = {
    "riscv64": "R_RISCV_",
    "riscv32": "R_RISCV_",
    "armhf": "R_ARM_",
    "x86_64": "R_X86_64_",
    "i386": "R_386_",
    "sparc64": "R_SPARC_",
    "sparc32": "R_SPARC_",
    "aarch64": "R_AARCH64_",
}

# GNU ld cuts these short without a word, outside the range that the psABI gives them and gild checks.
UNCHECKED_BY_GNU_LD = {
    "x86_64": {"GOTPC32_TLSDESC": range(-(2**31), 2**31)},
    "aarch64": {
        "TLSLE_MOVW_TPREL_G0": range(-(2**16), 2**16),
        "TLSLE_MOVW_TPREL_G1": range(-(2**32), 2**32),
        **dict.fromkeys(["TSTBR14", "CONDBR19", "JUMP26", "CALL26"], range(-(2**63), 2**63, 4)),
    },
    "riscv64": {
        **dict.fromkeys(["32", "TLS_DTPREL32"], range(-(2**31), 2**32)),
        "32_PCREL": range(-(2**31), 2**31),
    },
    "sparc64": {
        "HIX22": range(-(2**32), 0),
        **dict.fromkeys(["HI22", "GOT22", "TLS_GD_HI22", "TLS_LDM_HI22", "TLS_IE_HI22"], range(2**32)),
        **dict.fromkeys(["GOTDATA_HIX22", "TLS_LDO_HIX22"], range(-(2**32), 2**32)),
    },
}

# GNU ld's formula holds for one sign only, which is the one that offsets really have.
SIGNS = {"TLS_LDO_HIX22": 1, "TLS_LDO_LOX10": 1, "TLS_LE_HIX22": -1, "TLS_LE_LOX10": -1}
# The psABI allows these to be negative, but GNU ld refuses that or gets it wrong.
SIGNS |= dict.fromkeys(each("TLSLD_MOVW_DTPREL_{0} TLSLE_MOVW_TPREL_{0}", "G0 G1 G2").split(), 1)
SIGNS |= {"ABS32": 1, "ABS16": 1, "ABS8": 1, "THM_PC12": 1, "ALU_PC_G0_NC": 1, "ALU_PC_G1_NC": 1}

# They make sense only without an addend, so there is one value to try.
WITHOUT_ADDEND = {"GOTDATA_OP", "GOTDATA_OP_HIX22", "GOTDATA_OP_LOX10", "TLS_DESC_CALL"}
WITHOUT_ADDEND |= {name for formula, names in AARCH64.items() if "slot" in formula for name in names.split()}
WITHOUT_ADDEND |= {"GOT_HI20", "TLS_GD_HI20", "TLS_GOT_HI20"}
# The assembler refuses an addend of over 32 bits for these.
WITH_SHORT_ADDEND = {"TPREL_HI20", "TPREL_LO12_I", "TPREL_LO12_S"}

# GNU ld adds to what is in these fields, so they start as zeros. The others start as ones.
STARTING_AS_ZERO = {"WDISP16", "WDISP10"}
STARTING_AS_ZERO |= {"RVC_LUI"}  # Each linker has its own way to turn that into C.LI.
# Ones would turn a MOVZ into a MOVK, or fill bits of an offset that get no part of the value.
STARTING_AS_ZERO |= {
    name
    for name in " ".join(AARCH64.values()).split()
    if re.search(r"_(SABS|PREL|DTPREL|TPREL)_G\d$|LO12", name)
}
