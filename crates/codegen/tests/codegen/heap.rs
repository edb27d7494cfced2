//! The collector keeps what is live, frees what is not, and stops cleanly at the limit.

use crate::engine::{Instance, modes, small};
use crate::program;
use kumiki_codegen::Options;
use wasmi::Error;

fn instance(options: &Options) -> Instance {
    Instance::new(&program(include_str!("programs/heap.kir")), options)
}

#[test]
fn garbage_is_reused() {
    let mut instance = instance(&small());
    assert_eq!(instance.call::<i32>("churn", (40, 50_000)).unwrap(), 50_000);
    assert!(instance.memory_size() < 8 << 20);
}

#[test]
fn old_objects_keep_young_ones() {
    for export in ["cells", "table"] {
        assert_eq!(
            instance(&small()).call::<i32>(export, 50_000).unwrap(),
            50_000
        );
        modes().for_each(|options| {
            assert_eq!(instance(&options).call::<i32>(export, 1500).unwrap(), 1500)
        });
    }
}

#[test]
fn a_dead_reference_keeps_nothing() {
    assert_eq!(
        instance(&small()).call::<i32>("stream", 1_000_000).unwrap(),
        1
    );
}

#[test]
fn finished_frames_keep_nothing() {
    let options = Options {
        max_heap: 1 << 20,
        ..small()
    };
    assert_eq!(
        instance(&options)
            .call::<i32>("zigzag", (300, 3000))
            .unwrap(),
        300
    );
}

#[test]
fn exhaustion_flushes_explains_and_exits() {
    let ways: [fn(&mut Instance) -> Option<Error>; 4] = [
        |instance| instance.call::<()>("hoard", ()).err(),
        |instance| instance.call::<i32>("endless", 1).err(),
        |instance| instance.call::<i32>("bytes", i32::MAX).err(),
        |instance| instance.call::<i32>("bytes", -1).err(),
    ];
    for (way, collector) in ways.into_iter().flat_map(|way| [(way, true), (way, false)]) {
        let mut instance = instance(&Options {
            collector,
            max_heap_hint: "try --more".into(),
            ..small()
        });
        assert_eq!(way(&mut instance).unwrap().i32_exit_status(), Some(1));
        assert_eq!(
            instance.output(),
            "flushed\nout of memory: the heap is limited to 4 MB; try --more\n"
        );
        assert!(instance.memory_size() < 8 << 20);
    }
}

#[test]
fn stays_usable_after_exhaustion_traps() {
    let module = program(include_str!("programs/exhausted.kir"));
    let options = Options {
        max_heap: 1 << 20,
        ..small()
    };
    for (export, arg, expected) in [("sum", 10_000, 50_005_000), ("array", 2000, 7)] {
        let mut instance = Instance::new(&module, &options);
        for _ in 0..3 {
            assert!(instance.call::<i32>("sum", -1).is_err());
            assert_eq!(instance.call::<i32>(export, arg).unwrap(), expected);
            assert!(instance.call::<()>("hoard", ()).is_err());
            instance.call::<()>("release", ()).unwrap();
            assert_eq!(instance.call::<i32>(export, arg).unwrap(), expected);
        }
    }
}

#[test]
fn reports_its_figures() {
    let module = program(&format!(
        "{}\nexport \"_start\" @start\nfunc @start() {{\nn = call @churn(10, 10000)\nreturn\n}}",
        include_str!("programs/heap.kir")
    ));
    let mut instance = Instance::new(
        &module,
        &Options {
            collector_stats: true,
            ..small()
        },
    );
    instance.call::<()>("_start", ()).unwrap();
    let expected = format!(
        "collector: 2 minor and 0 major collections, 0 of 0 ms, {} KB of memory\n",
        instance.memory_size() >> 10
    );
    assert_eq!(instance.output(), expected);
}
