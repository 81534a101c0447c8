//! Borrowing a device, its memory, and giving both back.

use std::ffi::{c_char, c_void};

use tidewater::gpu::{Allocator, Location, Memory, MemoryRequest, StockAllocator};

use super::*;

struct Ledger {
    stock: StockAllocator,
    pieces: i32,
    budget: u64,
}

unsafe extern "C" fn allocate(user: *mut c_void, request: *const TwMemoryRequest, out: *mut TwMemory) -> vk::Result {
    let (ledger, &TwMemoryRequest { requirements, mapped, linear, .. }) =
        unsafe { (&mut *user.cast::<Ledger>(), &*request) };
    let Some(left) = ledger.budget.checked_sub(requirements.size) else {
        return vk::Result::ERROR_OUT_OF_DEVICE_MEMORY;
    };
    (ledger.budget, ledger.pieces) = (left, ledger.pieces + 1);
    let location = if mapped { Location::Upload } else { Location::Device };
    let Memory { memory, offset, mapped, id } =
        ledger.stock.allocate(&MemoryRequest { name: "C", requirements, location, linear }).unwrap();
    unsafe {
        out.write(TwMemory {
            memory,
            offset,
            mapped: mapped.map(|first| first.as_ptr().cast()).unwrap_or_default(),
            id,
        })
    };
    vk::Result::SUCCESS
}

unsafe extern "C" fn release(user: *mut c_void, piece: *const TwMemory) {
    let (ledger, &TwMemory { memory, offset, id, .. }) = unsafe { (&mut *user.cast::<Ledger>(), &*piece) };
    ledger.pieces -= 1;
    ledger.stock.free(Memory { memory, offset, mapped: None, id });
}

unsafe extern "C" fn add_line(total: *mut c_void, _: *const c_char, bytes: u64) {
    unsafe { *total.cast::<u64>() += bytes };
}

#[test]
fn memory_comes_from_the_hosts_allocator_is_reported_and_goes_back() {
    const BUDGET: u64 = 64 << 20;
    with_host(|host| unsafe {
        let device = host.device().clone();
        let stock = StockAllocator::new(&device.instance.raw, device.physical, &device.raw).unwrap();
        let mut ledger = Ledger { stock, pieces: 0, budget: BUDGET };
        let ledger = &raw mut ledger;
        let allocator = TwAllocator { user: ledger.cast(), allocate: Some(allocate), release: Some(release) };
        let mut engine =
            Engine { gpu: made(|out| tw_gpu_create(&TwGpuDesc { allocator, ..gpu_desc(host) }, out)), host };
        let foam = engine.frame(|gpu, commands, _| made(|out| tw_texture_create(gpu, commands, c"foam".as_ptr(), out)));

        let (mut reported, spent) = (0u64, BUDGET - (*ledger).budget);
        ok(tw_gpu_memory_report(engine.gpu.read(), Some(add_line), (&raw mut reported).cast()));
        assert!(spent > 0);
        assert_eq!([reported, got(|out| tw_gpu_memory_in_use(engine.gpu.read(), out))], [spent; 2]);
        (*ledger).budget = 0;
        refused(tw_ripples_create(engine.gpu.read(), None, unused()), TwResult::TwErrorAllocation, "no GPU memory for");

        engine.host.finish().unwrap();
        ok(foam.destroy());
        ok(engine.gpu.destroy());
        assert_eq!((*ledger).pieces, 0);
    });
}

#[test]
fn a_device_that_is_badly_described_is_refused() {
    with_engine(|engine| unsafe {
        let create = |change: fn(&mut TwGpuDesc)| {
            let mut desc = gpu_desc(engine.host);
            change(&mut desc);
            tw_gpu_create(&desc, unused())
        };
        misused(create(|desc| desc.get_instance_proc_addr = None), "get_instance_proc_addr: it is null");
        misused(create(|desc| desc.device = vk::Device::null()), "desc: its instance, physical_device or device");
        misused(create(|desc| desc.allocator.release = Some(release)), "allocator: give both");
        refused(create(|desc| desc.synchronization2 = false), TwResult::TwErrorUnsupported, "the device lacks");
        refused(create(|desc| desc.frames_in_flight = 0), TwResult::TwErrorOutOfRange, "frames_in_flight is 0");
        misused(tw_water_create(engine.gpu.read(), vk::CommandBuffer::null(), unused()), "commands: it is null");
        misused(tw_water_create(None, vk::CommandBuffer::null(), unused()), "gpu: it is null");
        ok(tw_destroy(std::ptr::null_mut()));
    });
}

#[test]
fn destroying_the_gpu_first_is_an_error_and_the_rest_is_then_harmless() {
    // Without validation, which would rightly report the leak.
    let mut host = Host::new(&Default::default()).unwrap();
    let sea = sea(4.0);
    unsafe {
        let gpu = made(|out| tw_gpu_create(&TwGpuDesc { debug_utils: false, ..gpu_desc(&host) }, out));
        let waves = made(|out| tw_waves_create(gpu.read(), &init!(TwWavesDesc { sea: sea.read() }), out));
        let mut engine = Engine { host: &mut host, gpu };
        let readback = engine.frame(|gpu, commands, _| {
            let bake = made(|out| tw_depth_bake_create(gpu, Some(&ground::AREA), out));
            let map = TwDepthMap { area: ground::AREA, values: [0.5; 16].as_ptr() };
            ok(tw_depth_bake_record(bake.write(), commands, &init!(TwGround { map: Some(&map) })));
            made(|out| tw_depth_bake_read_back(bake.write(), commands, out))
        });
        engine.host.finish().unwrap();
        misused(engine.gpu.destroy(), "close: effects or clones of the Gpu are still alive");
        let late =
            frame(&mut host, |recorder| Ok(tw_waves_record(waves.write(), recorder.commands(), sea.read(), 0.0)));
        misused(late, "gpu: it has been closed");
        host.close().unwrap();
        misused(tw_depth_readback_read(readback.read(), [0.0; 16].as_mut_ptr(), 16), "gpu: it has been closed");
        ok(waves.destroy());
    }
}
